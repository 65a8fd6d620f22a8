// The drop-in against the reference, and the reference against PyTorch's lexer.
#include "reference/reference.h"

#include <clocale>
#include <cstdlib>

#include "support/examples.h"
#include "support/generator.h"
#include "support/kinds.h"
#include "support/lexer_suite.h"
#include "support/properties.h"
#include "support/scaling.h"
#include "support/sources.h"
#include "support/torch_lexers.h"

namespace tslex::support {
namespace {

template <std::size_t kPieceSize>
reference::Outcome lexAsCord(std::string_view text) {
  return drain(kTslexDriver, cordSource(text, cutsEvery(kPieceSize, text)));
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(DropIn, Language,
                         testing::Values(NamedLexer{"contiguous", lexWithDropIn},
                                         NamedLexer{"cord", lexAsCord<7>}),
                         testing::PrintToStringParamName());

namespace {

using testing::PrintToString;

TEST(Stock, ReadsTheExamplesAsTheySay) {
  for (const RuleExample& example : kRuleExamples) {
    EXPECT_EQ(kindsOf(lexWithStock(example.text)), example.stockKinds) << example.text;
    EXPECT_EQ(checkStock(example.text), "");
  }
  for (const Example& example : kLayoutExamples) {
    EXPECT_EQ(kindsOf(lexWithStock(example.text)), example.expected) << example.text;
  }
  for (const Example& example : kSplitExamples) {
    EXPECT_EQ(textsOf(lexWithStock(example.text)), example.expected);
  }
}

TEST(Stock, EqualsTheReferenceWithItsRulesOff) {
  for (const std::string& first : fragments()) {
    for (const std::string& second : fragments()) {
      ASSERT_EQ(checkStock(first + second), "") << PrintToString(first + second);
    }
  }
  Generator generator(2);
  for (int i = 0; i < 10'000; ++i) {
    const std::string text = generator.text();
    ASSERT_EQ(checkStock(text), "") << PrintToString(text);
  }
}

TEST(Cords, GiveTheSameTokensWhereverTheyAreCut) {
  for (const std::string& text : exampleTexts()) {
    ASSERT_EQ(checkCord(text, cutsEvery(1, text)), "") << PrintToString(text);
    for (std::size_t first = 0; first < text.size(); ++first) {
      for (std::size_t second = first; second < text.size(); ++second) {
        ASSERT_EQ(checkCord(text, {first, second}), "")
            << PrintToString(text) << " cut at " << first << " and " << second;
      }
    }
  }
}

TEST(Cords, GiveTheSameTokensOnSeededTexts) {
  Generator generator(3);
  for (int i = 0; i < 300; ++i) {
    const std::string text = generator.text();
    for (std::size_t cut = 0; cut < text.size(); ++cut) {
      ASSERT_EQ(checkCord(text, {cut}), "") << PrintToString(text) << " cut at " << cut;
    }
  }
}

TEST(Cords, HoldManyPiecesAndLongOnes) {
  const std::string text = expand("$repeat 14000:ab c\n$d 'e' f");
  EXPECT_EQ(checkCord(text, cutsEvery(1, text)), "");
  EXPECT_EQ(checkCord(text, {1, text.size() - 3}), "");
}

TEST(Calls, AnySequenceFollowsTheReference) {
  Generator generator(4);
  for (int i = 0; i < 2000; ++i) {
    const std::string text = generator.text();
    const std::string script = generator.bytes(generator.below(40));
    ASSERT_EQ(checkCalls(text, script), "") << PrintToString(text) << PrintToString(script);
  }
}

TEST(Calls, PyTorchsCodeAndOursTakeTurnsOnOneObject) {
  Generator generator(5);
  int compared = 0;
  for (int i = 0; i < 6000; ++i) {
    const std::string text = generator.text();
    const std::string script = generator.bytes(generator.below(60));
    if (const std::optional<std::string> problem = checkTurns(text, script)) {
      ASSERT_EQ(*problem, "") << PrintToString(text) << PrintToString(script);
      ++compared;
    }
  }
  EXPECT_GT(compared, 3000);
}

TEST(Locale, NeverMatters) {
  const std::string text = "a = 1.5, 2, \xC3\xA9 \xE9";
  const std::string letter = "\xE9";
  ASSERT_EQ(setenv("LOCPATH", LOCALE_FOLDER, 1), 0);
  ASSERT_NE(std::setlocale(LC_ALL, "latin1"), nullptr);
  const reference::Outcome outcome = lexWithDropIn(text);
  const reference::Outcome control = lexWithStock(letter);
  ASSERT_NE(std::setlocale(LC_ALL, "C"), nullptr);
  EXPECT_EQ(checkOutcome(outcome, text), "");
  // This locale does matter to PyTorch's lexer.
  EXPECT_EQ(kindsOf(control), "ident eof");
  EXPECT_EQ(kindsOf(lexWithStock(letter)), "error");
}

}  // namespace
}  // namespace tslex::support
