// Iterators into a cord of one piece, from LibTorch 2.8 on.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <variant>

#include "../core/compiler.h"
#include "cord.h"
#include "private_members.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {

// An older iterator has no such member, so a stand-in takes its place.
struct IteratorVariant {
  friend constexpr auto memberOf(IteratorVariant);
  int repr_;
};
using VariantOwner = std::conditional_t<kHasPointerIterator<Cord>, Cord::Iterator, IteratorVariant>;
extern template struct Expose<IteratorVariant, &VariantOwner::repr_>;

// The first alternative is the pointer, which LibTorch uses for a cord of one piece.
template <class AnyCord, std::enable_if_t<kHasPointerIterator<AnyCord>, int> = 0>
TSLEX_INLINE bool isContiguous(const AnyCord& /*cord*/, typename AnyCord::Iterator& iterator,
                               std::size_t /*offset*/) {
  return privateMember<IteratorVariant>(iterator).index() == 0;
}

template <class AnyCord, std::enable_if_t<kHasPointerIterator<AnyCord>, int> = 0>
TSLEX_INLINE void seek(typename AnyCord::Iterator& iterator, const AnyCord& /*cord*/,
                       std::string_view text, std::size_t offset) {
  auto* const pointer = std::get_if<0>(&privateMember<IteratorVariant>(iterator));
  TSLEX_ASSUME(pointer != nullptr);
  pointer->it = text.begin() + offset;
}

// Null if the iterator is a pointer.
template <class AnyCord = Cord, std::enable_if_t<kHasPointerIterator<AnyCord>, int> = 0>
TSLEX_INLINE PieceIterator* asPieceIterator(typename AnyCord::Iterator& iterator) {
  return std::get_if<1>(&privateMember<IteratorVariant>(iterator));
}

template <class AnyCord = Cord, std::enable_if_t<kHasPointerIterator<AnyCord>, int> = 0>
TSLEX_INLINE PieceIterator toPieceIterator(typename AnyCord::Iterator iterator) {
  if (const auto* pointer = std::get_if<0>(&privateMember<IteratorVariant>(iterator))) {
    const auto offset = static_cast<std::size_t>(pointer->it - pointer->str->piece(0).begin());
    const bool isEnd = offset == pointer->str->size();
    // The last argument is a size, which only has to be nonzero unless the text is empty.
    return {pointer->str, isEnd, isEnd ? 0 : offset, offset + !isEnd};
  }
  return *asPieceIterator<AnyCord>(iterator);
}

}  // namespace tslex::TSLEX_RELEASE::detail::dropin
