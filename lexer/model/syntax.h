// Whether PyTorch's Parser takes a text of functions and classes.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <tslex/core/compiler.h>
#include <tslex/tokenize.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

// The maximum nesting depth of blocks, brackets and operators.
inline constexpr std::size_t kDeepestNesting = 2000;

struct SyntaxError {
  enum class Cause { Grammar, Escape, Lexer };

  Cause cause;
  std::size_t offset;   // Where PyTorch reports it. For Lexer, the end of the last token.
  std::string message;  // Only for Grammar.
};

// The first error. Tokens that stop short of TK_EOF give Lexer where PyTorch would ask for more.
std::optional<SyntaxError> findSyntaxError(std::string_view text, const TokenList& tokens);

// Whether PyTorch's lexer and Parser take all of a text as one expression.
bool isOneExpression(std::string_view text);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
