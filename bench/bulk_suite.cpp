// tslex::tokenize, kernel by kernel, beside re2c.
#include <tslex/tokenize.h>

#include <algorithm>
#include <memory>
#include <stdexcept>

#include "re2c_scanner.h"
#include "suite.h"
#include "support/generator.h"

namespace tslex::bench {
namespace {

template <class Tokenize>
Pass passOver(const Workload& workload, Tokenize tokenizeOne) {
  const auto list = std::make_shared<TokenList>();
  Pass pass = [&workload, tokenizeOne, list] {
    std::size_t count = 0;
    for (const std::string& text : workload.texts) {
      tokenizeOne(text, *list);
      count += list->size();
    }
    return count;
  };
  // A faster baseline with other tokens would be no baseline. This also sizes the list.
  TokenList right;
  for (const std::string& text : workload.texts) {
    tokenizeOne(text, *list);
    if (tokenize(text, right, kernels().back()) ||
        !std::equal(list->begin(), list->end(), right.begin(), right.end())) {
      throw std::runtime_error("wrong tokens in the workload " + workload.name);
    }
  }
  return pass;
}

void addAll(const Workload& workload) {
  add("bulk", workload, "re2c", [&workload] { return passOver(workload, tokenizeWithRe2c); });
  for (const Kernel& kernel : kernels()) {
    add("bulk", workload, std::string(kernel.name), [&workload, &kernel] {
      return passOver(workload, [&kernel](std::string_view text, TokenList& out) {
        tokenize(text, out, kernel);
      });
    });
  }
}

// Repetitions of `opening`, then a varying number of `unit`, then `closing`.
Workload hostile(std::string name, const char* opening, const char* unit, const char* closing) {
  support::Generator generator(1);
  std::string text;
  while (text.size() < 300'000) {
    text += opening;
    for (std::size_t count = 1 + generator.below(generator.below(4) == 0 ? 100 : 10); count > 0;
         --count) {
      text += unit;
    }
    text += closing;
  }
  return {std::move(name), {text}};
}

// The schemas as one text, repeated `times` times.
Workload joined(std::string name, const Workload& schemas, int times) {
  std::string text;
  while (times-- > 0) {
    for (const std::string& schema : schemas.texts) {
      text.append(schema).append("\n");
    }
  }
  return {std::move(name), {text}};
}

}  // namespace

void addBulkBenchmarks(const std::vector<Workload>& workloads) {
  static const Workload extras[] = {
      joined("schema_file", workloads.front(), 1),
      joined("schema_file_x10", workloads.front(), 10),
      hostile("all_strings", "'", "a", "' "),
      hostile("all_comments", "# ", "a", "\nx"),
      hostile("all_non_ascii", "", "\xC3\xA9", " "),
  };
  std::for_each(workloads.begin(), workloads.end(), addAll);
  std::for_each(std::begin(extras), std::end(extras), addAll);
}

}  // namespace tslex::bench
