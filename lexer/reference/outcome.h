// What any lexer makes of a text, in a form that can be compared.
#pragma once

#include <tslex/core/cause.h>
#include <tslex/core/token_kinds.h>

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <vector>

// The reference, and the tests and benchmarks that include it, see the internals too.
namespace tslex {
using namespace detail;
}

namespace tslex::reference {

struct Token {
  int kind = 0;
  std::size_t start = 0;
  std::size_t end = 0;
  std::string text;

  bool operator==(const Token& other) const {
    // Not string's own ==, which a sanitizer intercepts at a cost.
    return kind == other.kind && start == other.start && end == other.end &&
           std::ranges::equal(text, other.text);
  }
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
  // Growing from nothing is a large part of a short fuzzing run.
  Outcome() { tokens.reserve(128); }

  std::vector<Token> tokens;
  std::optional<Failure> failure;
};

}  // namespace tslex::reference
