// UTF-8 decoding and Python's identifier classes. ASCII text never reaches the tables.
#pragma once

#include <cstddef>
#include <string_view>

#include "compiler.h"
#include "cursor.h"
#include "xid_table.h"

namespace tslex::TSLEX_RELEASE::detail {

inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
inline constexpr char32_t kNotUtf8 = 0xFFFFFFFF;

// Moves past one character and returns it. At a malformed sequence, moves past one byte and
// returns kNotUtf8. The cursor must not be at the end.
template <class Cursor>
constexpr char32_t readCharacter(Cursor& cursor) {
  const auto lead = static_cast<char32_t>(cursor.peek());
  cursor.advance();
  if (lead < 0x80) {
    return lead;
  }
  if (lead < 0xC0 || lead >= 0xF8) {
    return kNotUtf8;
  }
  const int trailing = lead < 0xE0 ? 1 : lead < 0xF0 ? 2 : 3;
  char32_t value = lead & (0x3FU >> trailing);
  Cursor probe = cursor;
  for (int i = 0; i < trailing; ++i, probe.advance()) {
    if ((probe.peek() & 0xC0) != 0x80) {
      return kNotUtf8;
    }
    value = value << 6 | static_cast<char32_t>(probe.peek() & 0x3F);
  }
  constexpr char32_t kSmallest[] = {0, 0x80, 0x800, 0x10000};
  if (value < kSmallest[trailing] || value > 0x10FFFF || (value >= 0xD800 && value <= 0xDFFF)) {
    return kNotUtf8;
  }
  cursor = probe;
  return value;
}

// Where in a name a character can stand. One that can start a name can also continue it.
enum class NameClass { None, Continue, Start };

// A binary search by hand, since std::upper_bound is not constexpr in C++17.
TSLEX_NOINLINE constexpr NameClass nameClassOf(char32_t character) {
  if (character == kNotUtf8) {
    return NameClass::None;
  }
  std::size_t group = 0;
  for (std::size_t count = std::size(kXidGroups); count > 1; count -= count / 2) {
    const std::size_t middle = group + count / 2;
    group = kXidGroups[middle] >> kXidOffsetBits <= character ? middle : group;
  }
  char32_t end = kXidGroups[group] >> kXidOffsetBits;
  char32_t length = 0;
  for (const std::uint8_t* run = kXidRuns + kXidGroups[group] % (1U << kXidOffsetBits);; ++run) {
    length = length * 64 + *run / 4;
    if (*run % 4 != 3) {
      end += length;
      length = 0;
      if (character < end) {
        return static_cast<NameClass>(*run % 4);
      }
    }
  }
}

// Moves past the next character if it is non-ASCII and at least of this class.
template <class Cursor>
constexpr bool skipNonAscii(Cursor& cursor, NameClass least) {
  if (TSLEX_LIKELY(cursor.peek() < 0x80)) {
    return false;
  }
  Cursor probe = cursor;
  if (nameClassOf(readCharacter(probe)) < least) {
    return false;
  }
  cursor = probe;
  return true;
}

// Moves to the end of the current name, which may be where the cursor already is.
template <class Cursor>
constexpr void skipName(Cursor& cursor) {
  do {
    skipWhile<WordBytes>(cursor);
  } while (skipNonAscii(cursor, NameClass::Continue));
}

// Moves past `word` if it comes next and no more of a name follows it.
template <class Cursor>
TSLEX_COLD constexpr bool skipWholeWord(Cursor& cursor, std::string_view word) {
  Cursor probe = cursor;
  if (!skipText(probe, word) || isIn<WordBytes>(probe.peek()) ||
      skipNonAscii(probe, NameClass::Continue)) {
    return false;
  }
  cursor = probe;
  return true;
}

}  // namespace tslex::TSLEX_RELEASE::detail
