#include "syntax_properties.h"

#include <torch/csrc/jit/frontend/parser.h>
#include <tslex/model/syntax.h>
#include <tslex/reference/checker.h>
#include <tslex/reference/reference.h>
#include <tslex/torch/private_members.h>

namespace tslex::TSLEX_RELEASE::detail::dropin {
struct ErrorContext {
  friend constexpr auto memberOf(ErrorContext);
};
extern template struct Expose<ErrorContext, &torch::jit::ErrorReport::context>;
}  // namespace tslex::TSLEX_RELEASE::detail::dropin

namespace tslex::harness {
namespace {

namespace jit = torch::jit;

// What PyTorch's importer does around the Parser. It would never end on an import with no line end.
void importCode(jit::Parser& parser) {
  jit::Lexer& lexer = parser.lexer();
  if (lexer.cur().kind == TK_IDENT && lexer.cur().text() == "op_version_set") {
    for (const int kind : {int{TK_IDENT}, int{'='}, int{TK_NUMBER}, int{TK_NEWLINE}}) {
      lexer.expect(kind);
    }
  }
  while (lexer.cur().kind != TK_EOF) {
    while (lexer.nextIf(TK_IMPORT)) {
      while (lexer.cur().kind != TK_NEWLINE && lexer.cur().kind != TK_EOF) {
        lexer.next();
      }
      lexer.expect(TK_NEWLINE);
    }
    lexer.cur().kind == TK_CLASS_DEF ? parser.parseClass() : parser.parseFunction(false);
  }
}

std::string refusalAt(std::size_t offset, std::size_t size) {
  // Before LibTorch 2.8, the end of a source that ends in a number or a string is at 0.
  return "refuses at " + std::to_string(offset == 0 || offset == size ? 0 : offset);
}

}  // namespace

std::string verdictOfParser(const std::string& text) {
  std::optional<jit::Parser> parser;
  try {
    importCode(parser.emplace(std::make_shared<jit::Source>(text)));
    return "accepts";
  } catch (const jit::ErrorReport& error) {
    const std::optional<jit::SourceRange> range(dropin::privateMember<dropin::ErrorContext>(error));
    return refusalAt(range->start(), text.size());
  } catch (const std::exception& error) {
    const std::string_view message = error.what();
    if (message.starts_with("expected a valid token") || message.starts_with("invalid indent")) {
      return "cannot lex";
    }
    return refusalAt(parser->lexer().cur().range.start(), text.size());
  }
}

std::string checkSyntax(std::string_view text, Verdicts& verdicts) {
  if (firstDifference(reference::lexAsTslex(text), reference::lexAsStock(text), text)) {
    ++verdicts.untried;
    return {};
  }
  TokenList tokens;
  tokenize(text, tokens);
  const std::optional<saved::SyntaxError> error = saved::findSyntaxError(text, tokens);
  if (error && error->message.starts_with("nested deeper")) {
    ++verdicts.untried;
    return {};
  }
  ++(error ? verdicts.refused : verdicts.accepted);
  const std::string ours = !error ? "accepts"
                           : error->cause == saved::SyntaxError::Cause::Lexer
                               ? "cannot lex"
                               : refusalAt(error->offset, text.size());
  const std::string theirs = verdictOfParser(std::string(text));
  return ours == theirs ? "" : "tslex " + ours + ", and PyTorch " + theirs;
}

}  // namespace tslex::harness
