#include <gtest/gtest.h>
#include <tslex/tokenize.h>

#include "harness/allocations.h"

namespace tslex::harness {
namespace {

TEST(Allocations, OfAListAreCountedAndAReusedListMakesNone) {
  const std::string text(100'000, ',');
  TokenList list;
  const auto fill = [&] { tokenize(text, list); };
  EXPECT_GE(allocationsOf(fill).bytes, 9 * text.size());
  EXPECT_EQ(allocationsOf(fill).count, 0U);
}

}  // namespace
}  // namespace tslex::harness
