// The verdicts of PyTorch's parsers, for code that has included none of its headers.
#pragma once

#include <cstddef>
#include <string>

namespace tslex::support {

inline constexpr const char* kAccepts = "accepts";
inline constexpr const char* kCannotLex = "cannot lex";

std::string refusalAt(std::size_t offset, std::size_t size);

// One of the three above.
std::string verdictOfParser(const std::string& text);

bool survivesMissingDefaults();

// The counts of arguments and results, as in "2 -> 1", or "name", or empty if it is refused.
std::string shapeOfSchema(const std::string& text);

}  // namespace tslex::support
