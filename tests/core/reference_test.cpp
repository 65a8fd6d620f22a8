#include "reference/reference.h"
#include <gtest/gtest.h>
#include "reference/checker.h"

#include <set>

#include "support/examples.h"
#include "support/kinds.h"

namespace tslex::reference {
namespace {

std::string report(const AnyLexer& left, const AnyLexer& right, std::string_view text) {
  const auto difference = firstDifference(left, right, text);
  return difference ? testing::PrintToString(*difference) : "none";
}

TEST(Reference, EachExampleIsExplainedByItsRuleAlone) {
  std::set<std::string_view> rules;
  for (const support::RuleExample& example : support::kRuleExamples) {
    SCOPED_TRACE(example.text);
    EXPECT_EQ(support::kindsOf(lexAsTslex(example.text)), example.kinds);
    EXPECT_EQ(support::kindsOf(lexAsStock(example.text)), example.stockKinds);
    EXPECT_EQ(explainingRules(example.text), std::vector{example.rule});
    rules.insert(example.rule);
  }
  EXPECT_EQ(rules.size(), std::size(kRuleSwitches));
}

TEST(Reference, OnlyTheFirstDifferenceIsExplained) {
  EXPECT_EQ(explainingRules("a is note\n)\nb"), std::vector<std::string_view>{"word-boundary"});
  EXPECT_TRUE(explainingRules("a is not b").empty());
}

TEST(Checker, ReportsThePlaceAndBothTokens) {
  EXPECT_EQ(report(lexAsTslex, lexAsStock, "x\n'\xC3\xA9' is note"),
            R"(2:5: is "is" [7, 9) against is not "is not" [7, 13))");
  EXPECT_EQ(report(lexAsTslex, lexAsStock, "a is b"), "none");
}

TEST(Checker, NoticesEachKindOfDifference) {
  const auto changed = [](auto change) {
    return [change](std::string_view text) {
      Outcome outcome = lexAsTslex(text);
      change(outcome);
      return outcome;
    };
  };
  const AnyLexer wrongLexers[] = {
      changed([](Outcome& outcome) { outcome.tokens[0].kind = TK_IF; }),
      changed([](Outcome& outcome) { ++outcome.tokens[0].start; }),
      changed([](Outcome& outcome) { ++outcome.tokens[0].end; }),
      changed([](Outcome& outcome) { outcome.tokens[0].text = "b"; }),
      changed([](Outcome& outcome) { outcome.tokens.clear(); }),
      changed([](Outcome& outcome) { outcome.failure.reset(); }),
      changed([](Outcome& outcome) { outcome.failure->fault = Fault::NotUtf8; }),
      changed([](Outcome& outcome) { ++outcome.failure->line; }),
      changed([](Outcome& outcome) { ++outcome.failure->column; }),
  };
  for (const AnyLexer& wrong : wrongLexers) {
    EXPECT_NE(report(lexAsTslex, wrong, "a $"), "none");
    EXPECT_NE(report(wrong, lexAsTslex, "a $"), "none");
  }
}

}  // namespace
}  // namespace tslex::reference
