// What any lexer makes of a text, in a form that can be compared.
#pragma once

#include <tslex/core/fault.h>
#include <tslex/core/token_kinds.h>

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace tslex::reference {

struct Token {
  int kind = 0;
  std::size_t start = 0;
  std::size_t end = 0;
  std::string text;

  bool operator==(const Token&) const = default;
};

// A lexer that does not report a cause or a place, such as PyTorch's, leaves `fault` at None.
struct Failure {
  Fault fault = Fault::None;
  std::size_t line = 0;
  std::size_t column = 0;
  std::string message;
};

// The tokens up to and including TK_EOF, or those before the failure.
struct Outcome {
  std::vector<Token> tokens;
  std::optional<Failure> failure;
};

}  // namespace tslex::reference
