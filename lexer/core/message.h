// Errors in words.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "fault.h"
#include "unicode.h"

namespace tslex {

// Both count from 1, and a column counts characters.
struct Place {
  std::size_t line = 1;
  std::size_t column = 1;
};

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

inline void appendHexadecimal(std::string& text, char32_t number, int digits) {
  while (digits-- > 0) {
    text += "0123456789ABCDEF"[number >> 4 * digits & 0xF];
  }
}

// `text` as valid UTF-8 that cannot steer a terminal: malformed bytes and control characters,
// apart from those in `kept`, become \xNN.
inline std::string printable(std::string_view text, std::string_view kept = {}) {
  std::string result;
  result.reserve(text.size());
  std::size_t copied = 0;
  for (TextCursor cursor{text}; cursor.peek() != kEnd;) {
    const std::size_t start = cursor.position;
    const char32_t character = readCharacter(cursor);
    const bool isControl = character < 0x20 || (character >= 0x7F && character < 0xA0);
    if (character == kNotUtf8 || (isControl && kept.find(text[start]) == std::string_view::npos)) {
      result += text.substr(copied, start - copied);
      for (copied = start; copied < cursor.position; ++copied) {
        appendHexadecimal(result += "\\x", static_cast<unsigned char>(text[copied]), 2);
      }
    }
  }
  result += text.substr(copied);
  return result;
}

// PyTorch's opening words and what was found. `found` is the text in the error's range.
inline std::string headline(Fault fault, std::string_view found) {
  if (fault == Fault::InvalidIndent) {
    return "invalid indent level " + std::to_string(found.size());
  }
  std::string result = "expected a valid token but found '" + printable(found) + "'";
  if (found.size() > 1) {
    TextCursor cursor{found};
    const char32_t character = readCharacter(cursor);
    appendHexadecimal(result += " U+", character, 4 + (character > 0xFFFF) + (character > 0xFFFFF));
  }
  return result;
}

}  // namespace tslex
