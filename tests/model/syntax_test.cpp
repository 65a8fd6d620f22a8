#include "model/syntax.h"
#include <gtest/gtest.h>

#include "support/syntax_properties.h"

namespace tslex::support {
namespace {

TEST(Syntax, IsTheParsersOnGeneratedScripts) {
  Generator generator(1);
  Verdicts verdicts;
  for (int round = 0; round < 20'000; ++round) {
    const std::string text = generateScript(generator);
    ASSERT_EQ(checkSyntax(text, verdicts), "") << text;
  }
  EXPECT_GT(verdicts.accepted, 4000U);
  EXPECT_GT(verdicts.refused, 4000U);
}

TEST(Syntax, IsTheParsersWhereTheTreeDecides) {
  Verdicts verdicts;
  for (const char* line :
       {"[[a for a in b], c]", "[c, (a for a in b)]", "[[a for a in b].c, d]", "(a), b += 1",
        "() += 1", "(a, b).c += 1", "a: (-1) = b = c", "a: - -1 + 2 = b = c", "a: () + 1 = b = c",
        "a: -b = c = d", "a: [(b) for b in c] = d = e", "a[::]", "a[:::]", "{a: b,}",
        "a if b else c for d in e", "a b"}) {
    EXPECT_EQ(checkSyntax(std::string("def f():\n  ") + line + "\n", verdicts), "") << line;
  }
  EXPECT_EQ(verdicts.accepted, 4U);
  EXPECT_EQ(verdicts.untried, 0U);
}

TEST(Syntax, CountsLongLists) {
  Verdicts verdicts;
  for (const std::size_t count : {255, 256, 257, 65'536, 65'537}) {
    std::string names;
    for (std::size_t at = 1; at < count; ++at) {
      names += "a,";
    }
    EXPECT_EQ(checkSyntax("def f():\n  [" + names + "a for a in b]\n", verdicts), "");
    EXPECT_EQ(checkSyntax("def f(" + names + "):\n  # type: ()\n  pass\n", verdicts), "");
    EXPECT_EQ(checkSyntax("def f():\n  [" + names + "a b]\n", verdicts), "");
  }
  EXPECT_EQ(verdicts.refused, 15U);
}

TEST(Syntax, NestingHasALimitAndChainsHaveNone) {
  const auto errorIn = [](const std::string& body) {
    const std::string text = "def f():\n " + body + "\n";
    TokenList tokens;
    tokenize(text, tokens);
    const auto error = detail::saved::findSyntaxError(text, tokens);
    return error ? "refused: " + error->message : "";
  };
  const auto nested = [](std::size_t depth) {
    return std::string(depth, '(') + 'a' + std::string(depth, ')');
  };
  EXPECT_EQ(errorIn(nested(1998)), "");
  EXPECT_EQ(errorIn(nested(1999)), "refused: nested deeper than tslex's limit of 2000 levels");
  EXPECT_NE(errorIn(std::string(1'000'000, '~')), "");
  std::string chains = "if a:\n  pass";
  for (int link = 0; link < 100'000; ++link) {
    chains += "\n elif a + a.b:\n  pass";
  }
  EXPECT_EQ(errorIn(chains), "");
}

}  // namespace
}  // namespace tslex::support
