// From an offset to a line and a column.
#pragma once

#include <cstddef>
#include <string_view>

#include "compiler.h"
#include "fault.h"
#include "unicode.h"

namespace tslex::TSLEX_RELEASE {

// Both count from 1, and a column counts characters.
struct Place {
  std::size_t line = 1;
  std::size_t column = 1;
};

// Converts to true on an error. `place` is then the line and column of `start`.
struct PlacedError : Error {
  Place place;
};

namespace detail {

// Moves the cursor to `offset`, and `place` along with it. A byte-order mark takes no column.
template <class Cursor>
constexpr void walkTo(Cursor& cursor, std::size_t offset, Place& place) {
  if (cursor.offset() == 0) {
    skipText(cursor, kByteOrderMark);
  }
  while (cursor.offset() < offset) {
    place = readCharacter(cursor) == '\n' ? Place{place.line + 1, 1}
                                          : Place{place.line, place.column + 1};
  }
}

constexpr Place placeOf(std::string_view text, std::size_t offset) {
  TextCursor cursor{text};
  Place place;
  walkTo(cursor, offset, place);
  return place;
}

}  // namespace detail

}  // namespace tslex::TSLEX_RELEASE
