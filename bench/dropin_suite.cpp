// The drop-in beside PyTorch's lexer.
#include <tslex/core/tokens.h>

#include "floor.h"
#include "patterns.h"
#include "suite.h"
#include "support/sources.h"

namespace tslex::bench {
namespace {

using support::SourcePtr;
using MakeSource = SourcePtr (*)(std::string_view);

std::vector<SourcePtr> sourcesOf(const Workload& workload, MakeSource make) {
  std::vector<SourcePtr> sources;
  sources.reserve(workload.texts.size());
  for (const std::string& text : workload.texts) {
    sources.push_back(make(text));
  }
  return sources;
}

// About a piece per line, as in the debug records of a saved model, and two per schema. Cuts are at
// NEWLINE and `->` tokens, because PyTorch's lexer refuses a string that spans pieces.
SourcePtr linesAsCord(std::string_view text) {
  std::vector<std::size_t> cuts;
  forEachToken(text, [&](int kind, std::size_t start, std::size_t /*end*/) {
    if (kind == TK_NEWLINE || kind == TK_ARROW) {
      cuts.push_back(start);
    }
  });
  return support::cordSource(text, cuts);
}

// The names in a workload, each as a text of its own.
Workload namesIn(const Workload& workload) {
  constexpr std::size_t kCount = 20'000;
  Workload names{"names", {}};
  for (const std::string& text : workload.texts) {
    forEachToken(text, [&](int kind, std::size_t start, std::size_t end) {
      if (kind == TK_IDENT && names.texts.size() < kCount) {
        names.texts.push_back(text.substr(start, end - start));
      }
    });
  }
  return names;
}

void addBoth(const std::string& name, const Workload& workload, Pattern Patterns::*pattern,
             MakeSource make) {
  for (const auto* patterns : {&kStockPatterns, &kTslexPatterns}) {
    const Pattern run = patterns->*pattern;
    add(name, workload, patterns == &kStockPatterns ? "stock" : "tslex",
        [&workload, run, make]() -> Pass {
          if (make == nullptr) {
            return [&workload, run] { return run(sourcesOf(workload, support::copiedSource)); };
          }
          return [run, sources = sourcesOf(workload, make)] { return run(sources); };
        });
  }
}

}  // namespace

void addDropInBenchmarks(const std::vector<Workload>& workloads) {
  for (const Workload& workload : workloads) {
    addBoth("drain", workload, &Patterns::drain, support::copiedSource);
    add("drain", workload, "floor",
        [&workload] { return floorFor(sourcesOf(workload, support::copiedSource)); });
    addBoth("parse", workload, &Patterns::parse, support::copiedSource);
    addBoth("cord", workload, &Patterns::drain, linesAsCord);
    addBoth("with_source", workload, &Patterns::drain, nullptr);
  }
  static const Workload names = namesIn(workloads.front());
  addBoth("one_token", names, &Patterns::drain, support::copiedSource);
}

}  // namespace tslex::bench
