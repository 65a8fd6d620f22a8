#include "syntax_properties.h"

#include "model/syntax.h"
#include "reference/checker.h"
#include "reference/reference.h"

#include "parsers.h"

namespace tslex::support {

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
  const std::string ours = !error ? kAccepts
                           : error->cause == saved::SyntaxError::Cause::Lexer
                               ? kCannotLex
                               : refusalAt(error->offset, text.size());
  const std::string theirs = kStockParsers.code(std::string(text), nullptr);
  return ours == theirs ? "" : "tslex " + ours + ", and PyTorch " + theirs;
}

}  // namespace tslex::support
