// All that a caller can see of a parser's result, as one line of text.
#pragma once

#include <ATen/core/function_schema.h>
#include <torch/csrc/jit/frontend/parser.h>

#include <exception>
#include <memory>
#include <string>
#include <string_view>

namespace tslex::comparison {

// Each node's kind, range and text.
std::string describe(const torch::jit::TreeRef& root);

std::string describe(const c10::OperatorName& name);
std::string describe(const c10::FunctionSchema& schema);

// Its type, and its message. The two lexers word their own errors differently, and a failed
// assertion names a file of the build, so of those only the opening words are kept.
std::string describe(const std::exception& error);

template <class Parse>
std::string describeOutcome(Parse parse) try {
  return describe(parse());
} catch (const std::exception& error) {
  return describe(error);
}

// What PyTorch's importer does around the Parser. It would never end on an import with no line end.
template <class AnyParser, class Visit>
void importCode(AnyParser& parser, Visit visit) {
  namespace jit = torch::jit;
  jit::Lexer& lexer = parser.lexer();
  if (lexer.cur().kind == jit::TK_IDENT && lexer.cur().text() == "op_version_set") {
    for (const int kind :
         {int{jit::TK_IDENT}, int{'='}, int{jit::TK_NUMBER}, int{jit::TK_NEWLINE}}) {
      lexer.expect(kind);
    }
  }
  while (lexer.cur().kind != jit::TK_EOF) {
    while (lexer.nextIf(jit::TK_IMPORT)) {
      while (lexer.cur().kind != jit::TK_NEWLINE && lexer.cur().kind != jit::TK_EOF) {
        lexer.next();
      }
      lexer.expect(jit::TK_NEWLINE);
    }
    visit(lexer.cur().kind == jit::TK_CLASS_DEF ? parser.parseClass()
                                                : parser.parseFunction(false));
  }
}

enum class Entry { Import, Method, Expression, TypeComment };

// The trees that one of Parser's entry points gives, then its error or the token that it stops at.
template <class AnyParser>
std::string describeParse(const std::shared_ptr<torch::jit::Source>& source, Entry entry) {
  std::string text;
  try {
    AnyParser parser(source);
    const auto add = [&](const torch::jit::TreeRef& tree) { text += describe(tree); };
    entry == Entry::Import       ? importCode(parser, add)
    : entry == Entry::Method     ? add(parser.parseFunction(true))
    : entry == Entry::Expression ? add(parser.parseExp())
                                 : add(parser.parseTypeComment());
    return text + " before " + std::to_string(parser.lexer().cur().range.start());
  } catch (const std::exception& error) {
    return text + describe(error);
  }
}

}  // namespace tslex::comparison
