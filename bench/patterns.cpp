#include "patterns.h"

#include <benchmark/benchmark.h>

#include "support/either_lexer.h"

namespace tslex::bench {
namespace {

namespace jit = torch::jit;

// The whole token is made to exist in memory, as it does for a caller that keeps it.
int use(support::EitherToken&& token) {
  benchmark::DoNotOptimize(token);
  return token.kind;
}

std::size_t drain(const std::vector<support::SourcePtr>& sources) {
  std::size_t count = 0;
  for (const auto& source : sources) {
    support::EitherLexer lexer(source);
    do {
      ++count;
    } while (use(lexer.next()) != jit::TK_EOF);
  }
  return count;
}

// For each token, PyTorch 2.6's three parsers make 0.6 to 0.85 calls of expect, 0.7 to 1.6 of
// nextIf, which mostly fail, 0.4 to 1.1 of text, about 2 of cur, and a few of next and lookahead.
std::size_t parse(const std::vector<support::SourcePtr>& sources) {
  std::size_t count = 0;
  for (const auto& source : sources) {
    support::EitherLexer lexer(source);
    for (int previous = 0; lexer.cur().kind != jit::TK_EOF; ++count) {
      const int kind = lexer.cur().kind;
      if (kind == jit::TK_IDENT) {
        if (previous == '(') {
          benchmark::DoNotOptimize(lexer.lookahead().kind == '=');
        }
        benchmark::DoNotOptimize(lexer.expect(jit::TK_IDENT).text());
      } else if (kind == jit::TK_NUMBER || kind == jit::TK_STRINGLITERAL) {
        benchmark::DoNotOptimize(lexer.next().text());
      } else if (!lexer.nextIf(',') && !lexer.nextIf('.') && !lexer.nextIf('=')) {
        lexer.expect(kind);
      }
      previous = kind;
    }
    ++count;
  }
  return count;
}

}  // namespace

#ifdef TSLEX_DROPIN
const Patterns kTslexPatterns = {drain, parse};
#else
const Patterns kStockPatterns = {drain, parse};
#endif

}  // namespace tslex::bench
