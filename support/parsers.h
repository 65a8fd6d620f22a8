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

inline std::string refusalAt(std::size_t offset, std::size_t size) {
  // Before LibTorch 2.8, the end of a source that ends in a number or a string is at 0.
  return "refuses at " + std::to_string(offset == size ? 0 : offset);
}

struct Parsers {
  // One of the three verdicts above. Unless `details` is null, it gets each tree with its ranges,
  // and then any message.
  std::string (*code)(const std::string& text, std::string* details);
  // The schema or the name, kCannotLex, or the message, which shows the place.
  std::string (*schema)(const std::string& text);
};

extern const Parsers kStockParsers;
extern const Parsers kTslexParsers;

}  // namespace tslex::support
