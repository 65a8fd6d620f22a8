// Updates LibTorch's iterators and ranges where they stand.
//
// Their public interface can only replace them whole, by way of the stack, and each of those
// copies stalls on narrower stores that have not yet reached the cache. That costs more than
// scanning the token. So this file, and no other, reaches their private members.
#pragma once

#include <torch/csrc/jit/frontend/source_range.h>

#include <cstddef>
#include <string_view>
#include <variant>

#include "../core/compiler.h"
#include "cord_cursor.h"
#include "libtorch_versions.h"

namespace tslex::dropin {

// An explicit instantiation may name a private member. Its friend then hands the member out.
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names.
#define TSLEX_EXPOSE(Class, member, accessor)                        \
  template <auto kMember>                                            \
  struct Expose_##accessor {                                         \
    friend auto& accessor(Class& object) { return object.*kMember; } \
  };                                                                 \
  auto& accessor(Class& object);                                     \
  template struct Expose_##accessor<&Class::member>
// NOLINTEND(bugprone-macro-parentheses)

TSLEX_EXPOSE(torch::jit::SourceRange, start_, startOf);
TSLEX_EXPOSE(torch::jit::SourceRange, end_, endOf);
TSLEX_EXPOSE(torch::jit::SourceRange, start_iter_, iteratorOf);

#if TSLEX_HAS_OLD_ITERATOR

// Whether the cord is one piece and has text left at the iterator.
TSLEX_INLINE bool isContiguous(const Cord& cord, Cord::Iterator& iterator) {
  return iterator.has_next() && cord.size() != 0 && cord.piece(0).size() == cord.size();
}

// Moves an iterator of a contiguous cord, whose one piece is `text`.
TSLEX_INLINE void seek(Cord::Iterator& iterator, const Cord& cord, std::string_view text,
                       std::size_t offset) {
  iterator = offset < text.size() ? Cord::Iterator(&cord, 0, offset, text.size())
                                  : Cord::Iterator(&cord, 1, 0, text.size());
}

#else

TSLEX_EXPOSE(Cord::Iterator, repr_, representationOf);

// The first alternative is a plain pointer, which LibTorch uses for a cord of one piece.
TSLEX_INLINE bool isContiguous(const Cord& /*cord*/, Cord::Iterator& iterator) {
  return representationOf(iterator).index() == 0;
}

TSLEX_INLINE void seek(Cord::Iterator& iterator, const Cord& /*cord*/, std::string_view text,
                       std::size_t offset) {
  std::get_if<0>(&representationOf(iterator))->it = text.begin() + offset;
}

#endif
#undef TSLEX_EXPOSE

// Moves a range of a contiguous cord.
TSLEX_INLINE void setRange(torch::jit::SourceRange& range, const Cord& cord, std::string_view text,
                           std::size_t start, std::size_t end) {
  seek(iteratorOf(range), cord, text, start);
  startOf(range) = start;
  endOf(range) = end;
}

// Moves a range of any cord.
TSLEX_INLINE void setRange(torch::jit::SourceRange& range, const Cord::Iterator& start,
                           std::size_t end) {
  startOf(range) = start.pos();
  endOf(range) = end;
  iteratorOf(range) = start;
}

}  // namespace tslex::dropin
