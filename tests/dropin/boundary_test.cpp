// One Lexer passed back and forth between this program and the prebuilt library, whose parsers have
// PyTorch's lexer inlined. Including the headers is a test too: they must compile against ours.
#include <gtest/gtest.h>
#include <torch/csrc/api/include/torch/version.h>
#include <torch/csrc/jit/frontend/lexer.h>
#include <torch/csrc/jit/frontend/parse_string_literal.h>
#include <torch/csrc/jit/frontend/parser.h>
#include <torch/csrc/jit/frontend/schema_type_parser.h>
#include <torch/csrc/jit/frontend/tree.h>
#include <torch/csrc/jit/frontend/tree_views.h>

#include "support/sources.h"

static_assert(TSLEX_DROPIN);

namespace torch::jit {
namespace {

using tslex::support::copiedSource;

TEST(Boundary, WeAdvanceALexerThatTheLibraryBuilt) {
  std::string text;
  for (int i = 0; i < 20; ++i) {
    text +=
        c10::str("@ marker", i, "\ndef f", i, "(a,\n    b):\n  if a:\n    return b + ", i, "\n");
  }
  Parser parser(copiedSource(text));
  Lexer& lexer = parser.lexer();
  for (int i = 0; i < 20; ++i) {
    lexer.expect('@');
    EXPECT_EQ(lexer.next().text(), c10::str("marker", i));
    EXPECT_TRUE(lexer.nextIf(TK_NEWLINE));
    if (i % 2 == 0) {
      EXPECT_EQ(lexer.lookahead().text(), c10::str("f", i));
    }
    const Def function(parser.parseFunction(/*is_method=*/false));
    EXPECT_EQ(function.name().name(), c10::str("f", i));
    EXPECT_EQ(function.decl().params().size(), 2U);
  }
  EXPECT_EQ(lexer.cur().kind, TK_EOF);
}

TEST(Boundary, BracketsAndIndentationCarryAcross) {
  Parser parser(copiedSource("a:\n  [b + c,\nd * e]\n  f(g,\n h)\ni\n"));
  Lexer& lexer = parser.lexer();
  const auto expectKinds = [&](std::initializer_list<int> kinds) {
    for (const int kind : kinds) {
      lexer.expect(kind);
    }
  };
  expectKinds({TK_IDENT, ':', TK_INDENT, '['});
  EXPECT_EQ(parser.parseExp().kind(), '+');
  expectKinds({','});
  EXPECT_EQ(parser.parseExp().kind(), '*');
  expectKinds({']', TK_NEWLINE});
  EXPECT_EQ(parser.parseExp().kind(), TK_APPLY);
  expectKinds({TK_NEWLINE, TK_DEDENT});
  EXPECT_EQ(Var(parser.parseExp()).name().name(), "i");
  expectKinds({TK_NEWLINE, TK_EOF});
}

TEST(Boundary, TheLibraryAdvancesALexerThatWeBuilt) {
  const std::string text = "(Tensor[] first, Dict(str, int)? second,\n (int, float) third) 'a\\n'";
  for (const auto& source : {copiedSource(text), tslex::support::cordSource(text, {7, 12, 40})}) {
    Lexer lexer(source);
#if TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR < 204
    SchemaTypeParser parser(lexer, false);
#else
    SchemaTypeParser parser(lexer, false, true);
#endif
    std::string parsed;
    while (lexer.nextIf('(') || lexer.nextIf(',')) {
      parsed += parser.parseType().first->str();
      parsed += " " + lexer.expect(TK_IDENT).text() + ";";
    }
    EXPECT_EQ(parsed, "Tensor[] first;Dict(str, int)? second;(int, float) third;");
    lexer.expect(')');
    const Token literal = lexer.expect(TK_STRINGLITERAL);
    EXPECT_EQ(parseStringLiteral(literal.range, literal.text()), "a\n");
  }
}

TEST(Boundary, WeCarryOnAfterTheLibraryReadsALastNumber) {
  Parser parser(copiedSource("a + 12"));
  parser.parseExp();
  for (int i = 0; i < 2; ++i) {
    EXPECT_EQ(parser.lexer().next().kind, TK_EOF);
  }
}

TEST(Boundary, WeThrowAgainAfterTheLibraryHasThrown) {
  Parser parser(copiedSource("a + b $"));
  EXPECT_THROW(parser.parseExp(), tslex::detail::dropin::Exception);
  EXPECT_THROW(parser.lexer().cur(), tslex::detail::dropin::Exception);
  EXPECT_THROW(parser.lexer().lookahead(), tslex::detail::dropin::Exception);
}

TEST(Boundary, WeSurviveTheIndentStackThatTheLibraryEmpties) {
  for (const char* text : {" a\nb\n", " a\nb\nc\n"}) {
    Parser parser(copiedSource(text));
    EXPECT_THROW(parser.parseExp(), tslex::detail::dropin::Exception);
    const auto drain = [&] {
      while (parser.lexer().next().kind != TK_EOF) {
      }
    };
    EXPECT_THROW(drain(), tslex::detail::dropin::Exception);
  }
}

}  // namespace
}  // namespace torch::jit
