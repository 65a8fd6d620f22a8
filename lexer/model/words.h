// Searching texts and building messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

#include <tslex/core/compiler.h>
#include <tslex/core/printable.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

inline constexpr std::size_t kNone = std::string_view::npos;

template <class... Pieces>
std::string concat(const Pieces&... pieces) {
  std::string text;
  const auto append = [&]<class Piece>(const Piece& piece) {
    if constexpr (std::is_integral_v<Piece> && !std::is_same_v<Piece, char>) {
      text += std::to_string(piece);
    } else {
      text += piece;
    }
  };
  (append(pieces), ...);
  return text;
}

// The start of the UTF-8 sequence that holds `offset`.
inline std::size_t characterStart(std::string_view text, std::size_t offset) {
  for (int step = 0;
       step < 3 && offset > 0 && offset < text.size() && (text[offset] & 0xC0) == 0x80; ++step) {
    --offset;
  }
  return offset;
}

// A name from the input, safe to print and of bounded length.
inline std::string shown(std::string_view name) {
  constexpr std::size_t kLongest = 200;
  return concat('`', printable(name.substr(0, characterStart(name, kLongest))),
                name.size() > kLongest ? "...`" : "`");
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
