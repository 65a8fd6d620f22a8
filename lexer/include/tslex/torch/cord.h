// LibTorch's StringCordView: a text that is stored as several pieces.
#pragma once

#include <torch/csrc/jit/frontend/source_range.h>

#include <cstddef>
#include <string>
#include <string_view>
#include <type_traits>

#include "../core/compiler.h"
#include "private_members.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {

using Cord = torch::jit::StringCordView;

// The iterator that holds a piece's index. From LibTorch 2.8 on it is one alternative of
// Cord::Iterator, and a plain pointer is the other.
template <class AnyCord, class = void>
struct PieceIteratorOf : std::enable_if<true, typename AnyCord::Iterator> {};
template <class AnyCord>
struct PieceIteratorOf<AnyCord, std::void_t<typename AnyCord::IteratorImpl>>
    : std::enable_if<true, typename AnyCord::IteratorImpl> {};

using PieceIterator = PieceIteratorOf<Cord>::type;

template <class AnyCord>
inline constexpr bool kHasPointerIterator =
    !std::is_same_v<typename PieceIteratorOf<AnyCord>::type, typename AnyCord::Iterator>;

struct IteratorCord {
  friend constexpr auto memberOf(IteratorCord);
};
struct IteratorPiece {
  friend constexpr auto memberOf(IteratorPiece);
};
struct IteratorOffset {
  friend constexpr auto memberOf(IteratorOffset);
};
extern template struct Expose<IteratorCord, &PieceIterator::str_>;
extern template struct Expose<IteratorPiece, &PieceIterator::line_>;
extern template struct Expose<IteratorOffset, &PieceIterator::pos_>;

// Before 2.6 LibTorch has a string view of its own.
template <class View>
constexpr std::string_view standardView(View view) {
  return {view.data(), view.size()};
}

}  // namespace tslex::TSLEX_RELEASE::detail::dropin
