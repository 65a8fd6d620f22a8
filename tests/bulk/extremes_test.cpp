// Counts past 2^16 that only a huge text can reach.
#include <gtest/gtest.h>
#include <tslex/tokenize.h>

#include <algorithm>

#include "support/bulk_lexer.h"
#include "support/properties.h"
#include "support/scaling.h"

namespace tslex::support {
namespace {

// Each block is a column wider than the last, so these take 2 GiB.
TEST(Extremes, OpenBlocks) {
  constexpr std::size_t kDepth = 65'537;
  std::string text((kDepth + 1) * (kDepth + 4) / 2, ' ');
  for (std::size_t depth = 0, end = 0; depth <= kDepth; ++depth) {
    text.replace(end + depth, 2, "a\n");
    end += depth + 2;
  }
  TokenList tokens;
  for (const Kernel& kernel : kernels()) {
    ASSERT_FALSE(tokenize(text, tokens, kernel));
    for (const int kind : {TK_INDENT, TK_DEDENT}) {
      EXPECT_EQ(std::count_if(tokens.begin(), tokens.end(),
                              [&](TokenList::Token token) { return token.kind == kind; }),
                kDepth);
    }
    EXPECT_EQ(tokens[tokens.size() - 1].start, text.size());
  }
}

// A continuation ends a round, and this many tokens make the next one worth trying.
TEST(Extremes, Rounds) {
  const std::string text =
      expand("if a:\n (x$repeat 66000:" + std::string(28, ',') + "\\\n$\n)\nb");
  ASSERT_LT(text.size(), kLargestExpansion);
  EXPECT_EQ(checkOutcome(lexWithKernel(kernels().front(), text), text), "");
}

}  // namespace
}  // namespace tslex::support
