// Which names PyTorch's parser can read.
#pragma once

#include <cstddef>
#include <string_view>

#include <tslex/core/compiler.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

// A longer name is not recovered, and so not repaired.
inline constexpr std::size_t kLongestName = 1024;

// PyTorch writes a string that holds one of these in a class body with no escapes.
inline constexpr std::string_view kUnescapedBytes = "\"\\\n";

enum class Validity { Valid, Keyword, NotAscii, Malformed };

Validity validityOf(std::string_view name);

inline bool isValid(std::string_view name) {
  return validityOf(name) == Validity::Valid;
}

inline bool isDigit(char byte) {
  return byte >= '0' && byte <= '9';
}

bool isAsciiWordByte(char byte);

// Whether PyTorch's lexer and Parser take all of a text as one expression.
bool isOneExpression(std::string_view text);

// The run of letters, digits, underscores and bytes above 127 that `text` starts with.
std::string_view leadingWord(std::string_view text);

// What a locale put between the digits of the number that ends a name, such as the comma in
// `self.2,048`. Empty if there is no such thing.
std::string_view digitSeparatorIn(std::string_view name);

// Calls `visit(part, offset)` for each part of a dotted path.
template <class Visit>
void forEachPart(std::string_view path, Visit visit) {
  for (std::size_t start = 0; start <= path.size();) {
    const std::string_view part = path.substr(start, path.find('.', start) - start);
    visit(part, start);
    start += part.size() + 1;
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
