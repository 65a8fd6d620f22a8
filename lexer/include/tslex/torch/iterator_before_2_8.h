// Iterators into a cord of one piece, before LibTorch 2.8.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

#include "../core/compiler.h"
#include "cord.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {

// Whether the cord is one piece, and `offset` is where the iterator is. An iterator that PyTorch's
// lexer has moved to the end reports offset 0.
template <class AnyCord, std::enable_if_t<!kHasPointerIterator<AnyCord>, int> = 0>
TSLEX_INLINE bool isContiguous(const AnyCord& cord, Cord::Iterator& iterator, std::size_t offset) {
  return (TSLEX_LIKELY(offset != 0) || iterator.has_next()) && cord.piece(0).size() == cord.size();
}

// Moves an iterator of a contiguous cord, whose one piece is `text`. To be at the end, it has to
// leave that piece.
template <class AnyCord, std::enable_if_t<!kHasPointerIterator<AnyCord>, int> = 0>
TSLEX_INLINE void seek(Cord::Iterator& iterator, const AnyCord& cord, std::string_view text,
                       std::size_t offset) {
  iterator = offset < text.size() ? Cord::Iterator(&cord, 0, offset, text.size())
                                  : Cord::Iterator(&cord, 1, 0, text.size());
}

template <class AnyCord = Cord, std::enable_if_t<!kHasPointerIterator<AnyCord>, int> = 0>
TSLEX_INLINE PieceIterator* asPieceIterator(typename AnyCord::Iterator& iterator) {
  return &iterator;
}

template <class AnyCord = Cord, std::enable_if_t<!kHasPointerIterator<AnyCord>, int> = 0>
TSLEX_INLINE PieceIterator toPieceIterator(typename AnyCord::Iterator iterator) {
  return iterator;
}

}  // namespace tslex::TSLEX_RELEASE::detail::dropin
