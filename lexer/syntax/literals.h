// String literals, as PyTorch's parser reads them and as its printer writes them.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

#include <tslex/core/compiler.h>

namespace tslex::TSLEX_RELEASE::detail {

// The offset of the first backslash that PyTorch's parser refuses in a literal, or npos.
std::size_t findRefusedEscape(std::string_view literal);

// The string that was meant. Beside what the parser takes, this reads the printer's `\r` and its
// garbled bytes above 127. nullopt if the literal has any other escape.
std::optional<std::string> unescape(std::string_view literal);

// A literal that PyTorch's parser reads as `value`.
std::string literalFor(std::string_view value);

}  // namespace tslex::TSLEX_RELEASE::detail
