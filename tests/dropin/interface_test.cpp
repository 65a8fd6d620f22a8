// The parts of the header that a stream of tokens does not show.
#include <gmock/gmock.h>
#include <torch/csrc/jit/frontend/lexer.h>

#include "support/sources.h"

namespace torch::jit {
namespace {

using testing::HasSubstr;
using testing::ResultOf;
using testing::StartsWith;
using testing::Throws;
using tslex::support::copiedSource;

template <class Matcher>
auto throwsSaying(const Matcher& matcher) {
  // A c10::Error adds a backtrace.
  const auto message = [](const std::exception& error) {
    const std::string text = error.what();
    return text.substr(0, text.find("\nException raised from"));
  };
  return Throws<tslex::detail::dropin::Exception>(ResultOf(message, matcher));
}

TEST(Kinds, AreThoseOfThePrebuiltLibrary) {
  for (const tslex::KindInfo& info : tslex::kKinds) {
    EXPECT_EQ(kindToString(info.kind), info.name);
    if (!info.spelling.empty()) {
      EXPECT_EQ(stringToKind(std::string(info.spelling)), info.kind);
    }
  }
  EXPECT_THAT(std::string(valid_single_char_tokens),
              testing::UnorderedElementsAreArray(tslex::kPunctuation));
  for (const char byte : tslex::kPunctuation) {
    EXPECT_EQ(kindToString(byte), tslex::kindName(byte));
    EXPECT_EQ(stringToKind({byte}), byte);
  }
  EXPECT_THROW(kindToString(TK_NONE_TYPE + 1), std::exception);
}

TEST(Kinds, TheMacroTakesThreeArguments) {
  std::map<int, std::pair<std::string, std::string>> rows;
#define ADD_ROW(kind, name, spelling) rows[kind] = {name, spelling};
  TC_FORALL_TOKEN_KINDS(ADD_ROW)
#undef ADD_ROW
  EXPECT_EQ(rows.size(), std::size(tslex::kKinds));
  EXPECT_THAT(rows[TK_ARROW], testing::Pair("arrow", "->"));
}

TEST(SharedParserData, AnswersForOperators) {
  SharedParserData data;
  int precedence = 0;
  EXPECT_TRUE(data.isBinary('+', &precedence));
  EXPECT_TRUE(data.isUnary(TK_NOT, &precedence));
  EXPECT_FALSE(data.isUnary('+', &precedence));
  for (const int kind : {int{'?'}, int{TK_POW}, int{TK_IF}}) {
    EXPECT_TRUE(data.isRightAssociative(kind));
  }
  EXPECT_FALSE(data.isRightAssociative('-'));
}

TEST(SharedParserData, MatchesOneLexeme) {
  const auto match = [](const char* text, bool inBrackets, bool atLineStart) {
    const auto source = copiedSource(text);
    int kind = 0;
    StringCordView::Iterator start;
    StringCordView::Iterator end;
    const bool matched = SharedParserData().match(source->text_str().begin(), inBrackets,
                                                  atLineStart, &kind, &start, &end);
    return c10::str(matched ? kindToString(kind) : "error", ' ', start.pos(), ' ', end.pos());
  };
  EXPECT_EQ(match(" def f", false, false), "def 1 4");
  EXPECT_EQ(match(" def f", false, true), "whitespace 0 1");
  EXPECT_EQ(match("\n  x", false, false), "whitespace 1 3");
  EXPECT_EQ(match("\n  x", true, false), "ident 3 4");
  EXPECT_EQ(match("\n  ", false, false), "whitespace_eof 1 3");
  EXPECT_EQ(match(" $", false, false), "error 1 2");
}

TEST(Token, OutlivesItsLexerAndItsSourceHandle) {
  std::vector<Token> tokens;
  std::weak_ptr<Source> source;
  {
    Lexer lexer(copiedSource("a_long_enough_name = 'text' + more\n  block\n"));
    source = lexer.cur().range.source();
    for (int i = 0; lexer.cur().kind != TK_EOF; ++i) {
      tokens.push_back(i % 2 == 0 ? lexer.cur() : lexer.lookahead());
      tokens.back() = lexer.next();
    }
  }
  EXPECT_EQ(source.use_count(), static_cast<long>(tokens.size()));
  EXPECT_EQ(tokens[0].text_view(), "a_long_enough_name");
  EXPECT_EQ(tokens[2].range.text().str(), "'text'");
  EXPECT_EQ(tokens[2].kindString(), "string_literal");
  tokens.clear();
  EXPECT_TRUE(source.expired());
}

TEST(Token, TextSpansPiecesAndItsViewDoesNot) {
  Lexer lexer(tslex::support::cordSource("spanning", {2, 5}));
  EXPECT_EQ(lexer.cur().text(), "spanning");
  EXPECT_EQ(lexer.cur().text_view(), "sp");
}

TEST(Token, TextStopsAtTheEndOfTheSource) {
  const auto source = copiedSource("abc");
  EXPECT_EQ(Token(TK_IDENT, SourceRange(source, source->text_str().iter_for_pos(1), 9)).text(),
            "bc");
}

TEST(Lexer, SurvivesACallerWhoOverwritesTheCurrentToken) {
  Lexer lexer(copiedSource("first second third and enough text for a window"));
  Lexer other(copiedSource("other"));
  lexer.cur() = other.cur();
  EXPECT_EQ(lexer.next().text(), "other");
  EXPECT_EQ(lexer.next().text(), "second");
  const Token stolen = std::move(lexer.cur());
  EXPECT_TRUE(lexer.nextIf(stolen.kind));
  EXPECT_EQ(lexer.cur().text(), "and");
}

TEST(Lexer, CanBeMoved) {
  Lexer first(copiedSource("a b"));
  Lexer second(std::move(first));
  second.next();
  EXPECT_EQ(second.cur().text(), "b");
}

TEST(Lexer, ReadsACordThatEndsInAnEmptyPiece) {
  Lexer lexer(std::make_shared<Source>(StringCordView({"a\n", ""}, {})));
  for (const int kind : {TK_IDENT, TK_NEWLINE, TK_EOF, TK_EOF}) {
    EXPECT_EQ(lexer.next().kind, kind);
  }
}

TEST(Errors, ANullSourceIsRefused) {
  EXPECT_THROW(Lexer(nullptr), c10::Error);
}

TEST(Errors, TheCurrentTokenStaysAndAdvancingThrowsAgain) {
  for (const char* text : {"a\n  b $", "a\n  b\n c"}) {
    Lexer lexer(copiedSource(text));
    lexer.next();
    lexer.next();
    for (int i = 0; i < 2; ++i) {
      EXPECT_THROW(lexer.next(), tslex::detail::dropin::Exception);
      EXPECT_THROW(lexer.lookahead(), tslex::detail::dropin::Exception);
      EXPECT_THROW(lexer.nextIf(TK_IDENT), tslex::detail::dropin::Exception);
      EXPECT_THROW(lexer.expect(TK_IDENT), tslex::detail::dropin::Exception);
      EXPECT_EQ(lexer.cur().text(), "b");
    }
  }
}

TEST(Errors, CallersMessagesReadAsPyTorchsDo) {
  Lexer lexer(copiedSource("a + b"));
  EXPECT_THAT([&] { lexer.expect('('); },
              throwsSaying("expected ( but found 'ident' here:\na + b\n~ <--- HERE\n"));
  EXPECT_THAT([&] { lexer.expected("x", lexer.lookahead()); },
              throwsSaying(StartsWith("expected x but found '+' here:\n")));
  EXPECT_THAT([&] { lexer.reportError("no"); }, throwsSaying("no:\na + b\n~ <--- HERE\n"));
}

TEST(Errors, ThePlaceIsInTheFileThatTheSourceCameFrom) {
  const auto source = std::make_shared<Source>("\n  $", "model.py", 10);
  EXPECT_THAT(
      [&] { Lexer lexer(source); },
      throwsSaying(HasSubstr("; line 11, column 3) here:\n  File \"model.py\", line 11\n")));
}

}  // namespace
}  // namespace torch::jit
