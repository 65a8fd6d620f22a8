// The scanner reads through a cursor: any copyable type with peek(), advance() and offset().
// It backtracks by keeping a copy. This file has the cursor for contiguous text and the
// operations that work on every cursor.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <type_traits>

#include "byte_sets.h"
#include "compiler.h"
#include "lanes.h"
#include "packed_word.h"

namespace tslex::TSLEX_RELEASE::detail {

// What peek() returns past the last byte.
inline constexpr int kEnd = -1;

struct TextCursor {
  std::string_view text;
  std::size_t position = 0;

  TSLEX_INLINE constexpr int peek() const {
    return TSLEX_LIKELY(position < text.size()) ? static_cast<unsigned char>(text.data()[position])
                                                : kEnd;
  }
  TSLEX_INLINE constexpr void advance() { ++position; }
  TSLEX_INLINE constexpr std::size_t offset() const { return position; }
};

template <class Cursor>
TSLEX_INLINE constexpr bool skipByte(Cursor& cursor, int byte) {
  if (cursor.peek() != byte) {
    return false;
  }
  cursor.advance();
  return true;
}

// Moves past `text` if all of it comes next, and otherwise stays.
template <class Cursor>
constexpr bool skipText(Cursor& cursor, std::string_view text) {
  Cursor probe = cursor;
  for (const char byte : text) {
    if (!skipByte(probe, static_cast<unsigned char>(byte))) {
      return false;
    }
  }
  cursor = probe;
  return true;
}

template <class Set, class Cursor>
TSLEX_INLINE constexpr void skipEachByte(Cursor& cursor) {
  while (cursor.peek() != kEnd && isIn<Set>(cursor.peek())) {
    cursor.advance();
  }
}

// For a cursor of any other kind. TextCursor's overload is below.
template <class Set, class Cursor>
TSLEX_INLINE constexpr bool skipBlock(Cursor& cursor) {
  skipEachByte<Set>(cursor);
  return true;
}

// Where the run of `Set` that starts at `position` ends.
template <class Set>
TSLEX_NOINLINE std::size_t endOfRun(std::string_view text, std::size_t position) {
#ifdef TSLEX_HAS_LANES
  while (text.size() >= kLaneCount && position < text.size()) {
    // Near the end, load the last sixteen bytes and drop those already passed.
    const std::size_t from = std::min(position, text.size() - kLaneCount);
    position += countMembers<Set>(text.data() + from, position - from);
    if (position < from + kLaneCount) {
      return position;
    }
  }
#endif
  TextCursor cursor{text, position};
  skipEachByte<Set>(cursor);
  return cursor.position;
}

// Moves past at most sixteen bytes of the set, and says whether the run ends there. It tests them
// at once where it can, because a byte loop would mispredict its exit once per run.
template <class Set>
TSLEX_INLINE constexpr bool skipBlock(TextCursor& cursor) {
#ifdef TSLEX_HAS_LANES
  if (!__builtin_is_constant_evaluated()) {
    if (TSLEX_LIKELY(cursor.position + kLaneCount <= cursor.text.size())) {
      const std::size_t run = countMembers<Set>(cursor.text.data() + cursor.position, 0);
      cursor.position += run;
      return run < kLaneCount;
    }
    cursor.position = endOfRun<Set>(cursor.text, cursor.position);
    return true;
  }
#endif
  const std::size_t limit = cursor.position + kLaneCount;
  TextCursor block{cursor.text.substr(0, limit), cursor.position};
  skipEachByte<Set>(block);
  cursor.position = block.position;
  return cursor.position < limit;
}

template <class Set, class Cursor>
TSLEX_INLINE constexpr void skipWhile(Cursor& cursor) {
  while (TSLEX_UNLIKELY(!skipBlock<Set>(cursor))) {
  }
}

// The same for a run that is likely to be long, where a call costs little and saves code.
template <class Set, class Cursor>
TSLEX_INLINE constexpr void skipLongRun(Cursor& cursor) {
  if constexpr (std::is_same_v<Cursor, TextCursor>) {
    if (!__builtin_is_constant_evaluated()) {
      cursor.position = endOfRun<Set>(cursor.text, cursor.position);
      return;
    }
  }
  skipWhile<Set>(cursor);
}

// The `size` bytes at the cursor, packed in native order, or 0 if they are too many.
template <class Cursor>
constexpr std::uint64_t packEachByte(Cursor cursor, std::size_t size) {
  if (size > kPackedBytes) {
    return 0;
  }
  std::uint64_t packed = 0;
  for (std::size_t i = 0; i < size; ++i, cursor.advance()) {
    packed |= packByte(static_cast<unsigned char>(cursor.peek()), i, kNativeOrder);
  }
  return packed;
}

template <class Cursor>
TSLEX_INLINE constexpr std::uint64_t packAt(const Cursor& cursor, std::size_t size) {
  return packEachByte(cursor, size);
}

TSLEX_INLINE constexpr std::uint64_t packAt(const TextCursor& cursor, std::size_t size) {
  if (__builtin_is_constant_evaluated()) {
    return packEachByte(cursor, size);
  }
  return TSLEX_LIKELY(cursor.position + kPackedBytes <= cursor.text.size())
             ? loadPacked(cursor.text.data() + cursor.position, size)
             : packEachByte(cursor, size);
}

}  // namespace tslex::TSLEX_RELEASE::detail
