#include "support/scaling.h"

#include <gtest/gtest.h>

namespace tslex::support {
namespace {

TEST(Scaling, EachDirectiveExpands) {
  EXPECT_EQ(expand("a$repeat 3:bc$d"), "abcbcbcd");
  EXPECT_EQ(expand("$nest 2:a$"), "((a\n))");
  EXPECT_EQ(expand("a$indent 2:b\n c$"), "a\n  b\n   c");
  EXPECT_EQ(expand("$blocks 2:a$"), "\n a\n  a");
  EXPECT_EQ(expand("$pad 3:a$$pad 6:b$"), "##\na  b");
}

TEST(Scaling, AllElseStandsForItself) {
  for (const char* text :
       {"", "$", "$$", "$repeat 3:a", "$repeat 3$", "$repeat x:a$", "$more 3:a$"}) {
    EXPECT_EQ(expand(text), text);
    EXPECT_EQ(withoutDirectives(text), text);
  }
  EXPECT_LT(expand("$repeat 99999999:abc$$nest 99999999:$").size(), kLargestExpansion + 8);
}

TEST(Scaling, ADirectiveMakesATextLargeAndCanBeTakenOut) {
  Generator generator(1);
  for (const Growth& growth : kGrowths) {
    std::string text = "a = b";
    while (text.find(":$") != std::string::npos || text == "a = b") {
      addDirective(text = "a = b", growth, 100, generator);
    }
    EXPECT_EQ(withoutDirectives(text), "a = b");
    EXPECT_GT(expand(text).size(), growth.count - 8) << text;
  }
}

}  // namespace
}  // namespace tslex::support
