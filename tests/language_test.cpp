#include "reference/reference.h"

#include <string>

#include "support/examples.h"
#include "support/generator.h"
#include "support/kinds.h"
#include "support/lexer_suite.h"
#include "support/properties.h"
#include "support/scaling.h"

namespace tslex::support {
namespace {

// Wide loads and shortcuts only start to work at some distance from the end.
const std::string kPaddings[] = {"", "                                "};

std::string escaped(const std::string& text) {
  return testing::PrintToString(text);
}

TEST_P(Language, LexesEverySpellingAsTheLastBytesOfTheBuffer) {
  for (std::size_t lead = 0; lead < 70; ++lead) {
    const auto check = [&](int kind, std::string_view spelling) {
      const std::string text = std::string(lead, ' ') + std::string(spelling);
      const std::vector<reference::Token> expected = {
          {kind, lead, text.size(), std::string(spelling)}, {TK_EOF, text.size(), text.size(), ""}};
      EXPECT_TRUE(GetParam().lex(text).tokens == expected) << escaped(text);
    };
    for (const KindInfo& info : kKinds) {
      if (!info.spelling.empty()) {
        check(info.kind, info.spelling);
      }
    }
    for (const char& byte : kPunctuation) {
      check(byte, {&byte, 1});
    }
  }
}

TEST_P(Language, FollowsEachDeliberateRule) {
  for (const RuleExample& example : kRuleExamples) {
    EXPECT_EQ(kindsOf(GetParam().lex(example.text)), example.kinds) << example.text;
  }
}

TEST_P(Language, TracksLinesAndBrackets) {
  for (const Example& example : kLayoutExamples) {
    EXPECT_EQ(kindsOf(GetParam().lex(example.text)), example.expected) << example.text;
  }
}

TEST_P(Language, SplitsNumbersStringsAndOperators) {
  for (const Example& example : kSplitExamples) {
    for (const std::string& padding : kPaddings) {
      EXPECT_EQ(textsOf(GetParam().lex(std::string(example.text) + padding)), example.expected);
    }
  }
}

TEST_P(Language, NamesTheCauseAndPlaceOfAnError) {
  for (const ErrorExample& example : kErrorExamples) {
    SCOPED_TRACE(example.text);
    const reference::Failure failure = GetParam().lex(example.text).failure.value();
    EXPECT_EQ(failure.fault, example.fault);
    EXPECT_EQ(failure.line, example.line);
    EXPECT_EQ(failure.column, example.column);
    EXPECT_EQ(failure.message.substr(0, example.opening.size()), example.opening);
  }
}

TEST_P(Language, MatchesTheReferenceOnEveryPairOfFragments) {
  for (const std::string& first : fragments()) {
    for (const std::string& second : fragments()) {
      for (const std::string& padding : kPaddings) {
        const std::string text = std::string(first).append(second).append(padding);
        ASSERT_EQ(checkOutcome(GetParam().lex(text), text), "") << escaped(text);
      }
    }
  }
}

TEST_P(Language, MatchesTheReferenceOnEveryByteAfterEachKindOfToken) {
  for (const char* lead : {"", "a", "1", "0x", ".", "#", "'", "a\n", "is ", "# type: ignore"}) {
    for (int byte = 0; byte < 256; ++byte) {
      for (const std::string& padding : kPaddings) {
        const std::string text = lead + std::string(1, static_cast<char>(byte)) + "1" + padding;
        ASSERT_EQ(checkOutcome(GetParam().lex(text), text), "") << escaped(text);
      }
    }
  }
}

TEST_P(Language, MatchesTheReferenceOnRunsOfEveryLength) {
  for (const char* run : {"a", "7", " ", "\xC3\xA9"}) {
    for (const char* opening : {"", "x\n", "#", "'", "'''", "if"}) {
      std::string text = opening;
      for (int length = 0; length < 140; ++length, text += run) {
        for (const char* closing : {"", "'\n", "''' + a_name_to_fill_the_window"}) {
          const std::string whole = text + closing;
          ASSERT_EQ(checkOutcome(GetParam().lex(whole), whole), "") << escaped(whole);
        }
      }
    }
  }
}

TEST_P(Language, MatchesTheReferenceOnSeededTexts) {
  Generator generator(1);
  std::size_t lexedToTheEnd = 0;
  constexpr std::size_t kCount = 10'000;
  for (std::size_t i = 0; i < kCount; ++i) {
    const std::string text = i % 50 == 0 ? generator.program(60) : generator.text();
    const reference::Outcome outcome = GetParam().lex(text);
    ASSERT_EQ(checkOutcome(outcome, text), "") << escaped(text);
    lexedToTheEnd += outcome.failure ? 0 : 1;
  }
  // A generator that made only errors, or none, would test little.
  EXPECT_GT(lexedToTheEnd, kCount / 4);
  EXPECT_LT(lexedToTheEnd, kCount * 9 / 10);
}

TEST_P(Language, KeepsNoQuantityInTooFewBits) {
  std::vector<std::string> inputs = {"a$blocks 257:b:$\n c\nd", "a$blocks 300:b$"};
  for (const std::string count : {"255", "256", "257", "65535", "65536", "65537"}) {
    for (const auto& [before, after] :
         std::vector<std::pair<const char*, const char*>>{{"a + $repeat ", ":i$f + b"},
                                                          {"a + if$repeat ", ":i$ + b"},
                                                          {"a + $repeat ", ":7$.5 + b"},
                                                          {"a + '$repeat ", ":s$' + b"},
                                                          {"a #$repeat ", ":c$\nb"},
                                                          {"a $nest ", ":b$\nc"},
                                                          {"a$indent ", ":b\n c\nd$\ne"},
                                                          {"a$pad ", ":b\n c\nd$"},
                                                          {"a\n$pad ", ":b ` c$"},
                                                          {"a$pad ", ":b ` c$"},
                                                          {"a$repeat ", ":\n$ `"}}) {
      inputs.push_back(before + count + after + " + a_name_to_fill_the_window");
    }
  }
  // Blocks and brackets stay open through many rounds of vector code.
  inputs.emplace_back("a\n b\n  ($repeat 20000:c,d\n$)\n$repeat 20000:  e.f\n$ g\nh");
  for (const std::string& input : inputs) {
    const std::string text = expand(input);
    ASSERT_EQ(checkOutcome(GetParam().lex(text), text), "") << escaped(input);
  }
}

TEST_P(Language, ReadsAFileAlikeHoweverItWasSaved) {
  const std::string lines[] = {"def f(a,  # note", "      b):", "", "  return a + \\", "    b"};
  const auto saved = [&](std::string text, const char* lineEnd, bool endsLastLine) {
    for (const std::string& line : lines) {
      text += line + (&line != &lines[4] || endsLastLine ? lineEnd : "");
    }
    return textsOf(GetParam().lex(text));
  };
  for (const char* mark : {"", "\xEF\xBB\xBF"}) {
    for (const char* lineEnd : {"\n", "\r\n"}) {
      for (const bool endsLastLine : {true, false}) {
        EXPECT_EQ(saved(mark, lineEnd, endsLastLine), "def|f|(|a|,|b|)|:|  |return|a|+|b||");
      }
    }
  }
}

}  // namespace
}  // namespace tslex::support
