// The least that PyTorch's interface and layout force on next(): three allocations a Lexer, and for
// each token a Token with a shared_ptr to its Source, the queued Token and the iterator. Nothing is
// scanned, and nothing that has just been stored is read back.
#include "floor.h"

#include <benchmark/benchmark.h>
#include <torch/csrc/jit/frontend/lexer.h>

#include <cstdint>

namespace tslex::bench {
namespace {

namespace jit = torch::jit;
namespace dropin = detail::dropin;

struct Known {
  int kind;
  std::uint32_t start;
  std::uint32_t end;
};

void replay(const support::SourcePtr& shared, const std::vector<Known>& tokens) {
  const support::SourcePtr source = shared;  // NOLINT(performance-unnecessary-copy-initialization)
  const jit::StringCordView& cord = source->text_str();
  const std::string_view text = dropin::standardView(cord.piece(0));
  const auto current = std::make_unique<jit::StringCordView::Iterator>(&cord);
  std::vector<std::size_t> indents(1);
  std::vector<jit::Token> queue;
  queue.emplace_back(dropin::InPlace(), source);
  benchmark::DoNotOptimize(current.get());
  benchmark::DoNotOptimize(indents.data());
  benchmark::DoNotOptimize(queue.data());
  const jit::Token blank = queue.front();
  for (const Known& known : tokens) {
    jit::Token token = blank;
    for (jit::Token* const copy : {&token, &queue.front()}) {
      copy->kind = known.kind;
      dropin::setRange(copy->range, cord, text, known.start, known.end);
    }
    dropin::seek(*current, cord, text, known.end);
    benchmark::DoNotOptimize(token);
  }
}

}  // namespace

std::function<std::size_t()> floorFor(const std::vector<support::SourcePtr>& sources) {
  std::vector<std::vector<Known>> streams;
  for (const auto& source : sources) {
    std::vector<Known>& tokens = streams.emplace_back();
    for (jit::Lexer lexer(source); tokens.empty() || tokens.back().kind != jit::TK_EOF;) {
      const jit::Token token = lexer.next();
      tokens.push_back({token.kind, static_cast<std::uint32_t>(token.range.start()),
                        static_cast<std::uint32_t>(token.range.end())});
    }
  }
  return [sources, streams] {
    std::size_t count = 0;
    for (std::size_t i = 0; i < sources.size(); ++i) {
      replay(sources[i], streams[i]);
      count += streams[i].size();
    }
    return count;
  };
}

}  // namespace tslex::bench
