// PyTorch's Parser and schema parser, from code that has included neither.
//
// parsers.cpp is compiled for the prebuilt ones and, given PyTorch's source, again for a copy that
// is built on the drop-in under other names.
#pragma once

#include <cstddef>
#include <string>

namespace tslex::support {

inline constexpr const char* kAccepts = "accepts";
inline constexpr const char* kCannotLex = "cannot lex";

std::string refusalAt(std::size_t offset, std::size_t size);

struct Parsed {
  std::string value;    // Each tree with its ranges, or the schema, or the name.
  std::string message;  // Of the error, if there is one: kCannotLex, or what shows the place.
};

struct Parsers {
  // One of the three verdicts above. `details` may be null.
  std::string (*code)(const std::string& text, Parsed* details);
  Parsed (*schema)(const std::string& text);
};

extern const Parsers kStockParsers;
extern const Parsers kTslexParsers;

}  // namespace tslex::support
