// Compares any two lexers on any one input.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <ostream>
#include <string>
#include <string_view>
#include <vector>

#include "outcome.h"

namespace tslex::reference {

using AnyLexer = std::function<Outcome(std::string_view)>;

struct Difference {
  std::size_t index;  // How many tokens agree before it.
  std::size_t line;
  std::size_t column;
  std::string left;
  std::string right;
};

// As `LINE:COLUMN: LEFT against RIGHT`.
std::ostream& operator<<(std::ostream& out, const Difference& difference);

std::string describe(const Token& token);

// Failures differ if only one side has one, or if both name a cause and a place and these differ.
std::optional<Difference> firstDifference(const Outcome& left, const Outcome& right,
                                          std::string_view text);

std::optional<Difference> firstDifference(const AnyLexer& left, const AnyLexer& right,
                                          std::string_view text);

// The rules behind the first difference between PyTorch's lexer and tslex: those that, switched
// off alone, change tslex's reading up to that point.
std::vector<std::string_view> explainingRules(std::string_view text);

}  // namespace tslex::reference
