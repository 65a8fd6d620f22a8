#include <gtest/gtest.h>
#include <tslex/tokenize.h>

#include "support/allocations.h"

namespace tslex::support {
namespace {

TEST(Allocations, OfAListAreCountedAndAReusedListMakesNone) {
  const std::string text(100'000, ',');
  TokenList list;
  const auto fill = [&] { tokenize(text, list); };
  EXPECT_GE(allocationsOf(fill).bytes, 9 * text.size());
  EXPECT_EQ(allocationsOf(fill).count, 0U);
}

TEST(Allocations, AListSurvivesOneThatFails) {
  const std::string text(5000, ',');
  TokenList first;
  tokenize(text, first);  // Allocates the list of kernels.
  const std::size_t count = allocationsOf([&] {
                              TokenList list;
                              tokenize(text, list);
                            }).count;
  for (std::size_t spared = 0; spared < count; ++spared) {
    TokenList list;
    failAllocationAfter(spared);
    EXPECT_THROW(tokenize(text, list), std::bad_alloc) << spared;
    ASSERT_FALSE(tokenize(text, list));
    EXPECT_EQ(list.size(), text.size() + 1);
  }
}

}  // namespace
}  // namespace tslex::support
