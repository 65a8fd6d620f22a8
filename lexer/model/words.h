// Building messages.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

#include <tslex/core/compiler.h>
#include <tslex/core/printable.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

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

// A name from the input, safe to print and of bounded length.
inline std::string shown(std::string_view name) {
  constexpr std::size_t kLongest = 200;
  return concat('`', printable(name.substr(0, kLongest)), name.size() > kLongest ? "...`" : "`");
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
