// Updates LibTorch's ranges in place.
//
// Their public interface can only replace them whole, by way of the stack, and each of those
// copies is a store-forwarding stall. That costs more than scanning the token.
#pragma once

#include <torch/csrc/jit/frontend/source_range.h>

#include <cstddef>
#include <memory>
#include <new>
#include <string_view>

#include "../core/compiler.h"
#include "cord.h"
#include "iterator_before_2_8.h"
#include "iterator_since_2_8.h"
#include "private_members.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {

struct RangeSource {
  friend constexpr auto memberOf(RangeSource);
};
struct RangeStart {
  friend constexpr auto memberOf(RangeStart);
};
struct RangeEnd {
  friend constexpr auto memberOf(RangeEnd);
};
struct RangeIterator {
  friend constexpr auto memberOf(RangeIterator);
};
extern template struct Expose<RangeSource, &torch::jit::SourceRange::source_view_>;
extern template struct Expose<RangeStart, &torch::jit::SourceRange::start_>;
extern template struct Expose<RangeEnd, &torch::jit::SourceRange::end_>;
extern template struct Expose<RangeIterator, &torch::jit::SourceRange::start_iter_>;

// Makes a default-constructed range an empty one at the start of `source`.
TSLEX_INLINE void attach(torch::jit::SourceRange& range,
                         const std::shared_ptr<torch::jit::Source>& source) {
  new (&privateMember<RangeIterator>(range)) Cord::Iterator(&source->text_str());
  privateMember<RangeSource>(range) = source;
}

// Moves a range of a contiguous cord.
TSLEX_INLINE void setRange(torch::jit::SourceRange& range, const Cord& cord, std::string_view text,
                           std::size_t start, std::size_t end) {
  seek(privateMember<RangeIterator>(range), cord, text, start);
  privateMember<RangeStart>(range) = start;
  privateMember<RangeEnd>(range) = end;
}

// Moves a range of any cord.
TSLEX_INLINE void setRange(torch::jit::SourceRange& range, const Cord::Iterator& iterator,
                           std::size_t start, std::size_t end) {
  privateMember<RangeIterator>(range) = iterator;
  privateMember<RangeStart>(range) = start;
  privateMember<RangeEnd>(range) = end;
}

// Moves a range to where another range of the same source is.
TSLEX_INLINE void copyPosition(torch::jit::SourceRange& range,
                               const torch::jit::SourceRange& other) {
  setRange(range, privateMember<RangeIterator>(other), other.start(), other.end());
}

// A move assignment that leaves the old source in `other`, so that no reference count changes.
TSLEX_INLINE void takeOver(torch::jit::SourceRange& range, torch::jit::SourceRange& other) {
  privateMember<RangeSource>(range).swap(privateMember<RangeSource>(other));
  copyPosition(range, other);
}

}  // namespace tslex::TSLEX_RELEASE::detail::dropin
