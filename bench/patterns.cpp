#include "patterns.h"

#include <benchmark/benchmark.h>

#include "harness/either_lexer.h"

namespace tslex::bench {
namespace {

namespace jit = torch::jit;

// The whole token is made to exist in memory, as it does for a caller that keeps it.
int use(harness::EitherToken&& token) {
  benchmark::DoNotOptimize(token);
  return token.kind;
}

std::size_t drain(const std::vector<harness::SourcePtr>& sources) {
  std::size_t count = 0;
  for (const auto& source : sources) {
    harness::EitherLexer lexer(source);
    do {
      ++count;
    } while (use(lexer.next()) != jit::TK_EOF);
  }
  return count;
}

// Like PyTorch's parser, this drops separators with nextIf, keeps names and literals, and looks
// for `=` behind a name that starts an argument.
std::size_t parse(const std::vector<harness::SourcePtr>& sources) {
  std::size_t count = 0;
  for (const auto& source : sources) {
    harness::EitherLexer lexer(source);
    for (bool startsArgument = false; lexer.cur().kind != jit::TK_EOF; ++count) {
      if (lexer.cur().kind == jit::TK_IDENT) {
        if (startsArgument) {
          benchmark::DoNotOptimize(lexer.lookahead().kind == '=');
        }
        use(lexer.expect(jit::TK_IDENT));
        startsArgument = false;
      } else if (lexer.nextIf(',') || lexer.nextIf('(')) {
        startsArgument = true;
      } else {
        const int kind = lexer.cur().kind;
        if (kind == jit::TK_NUMBER || kind == jit::TK_STRINGLITERAL) {
          use(lexer.next());
        } else {
          lexer.nextIf(kind);
        }
        startsArgument = false;
      }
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
