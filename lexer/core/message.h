// Errors in words.
#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

#include "compiler.h"
#include "fault.h"
#include "unicode.h"

namespace tslex::TSLEX_RELEASE::detail {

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

// The writers hand each piece of their text to `write(std::string_view)`.

template <class Write>
void writeNumber(const char* format, std::size_t number, Write& write) {
  char digits[48];
  write({digits, static_cast<std::size_t>(std::snprintf(digits, sizeof digits, format, number))});
}

// `text` as valid UTF-8 that cannot steer a terminal: malformed bytes and control characters,
// apart from those in `kept`, become \xNN.
template <class Write>
void writePrintable(std::string_view text, std::string_view kept, Write& write) {
  std::size_t copied = 0;
  for (TextCursor cursor{text}; cursor.peek() != kEnd;) {
    const std::size_t start = cursor.position;
    const char32_t character = readCharacter(cursor);
    const bool isControl = character < 0x20 || (character >= 0x7F && character < 0xA0);
    if (character == kNotUtf8 || (isControl && kept.find(text[start]) == std::string_view::npos)) {
      write({text.data() + copied, start - copied});
      for (copied = start; copied < cursor.position; ++copied) {
        writeNumber("\\x%02zX", static_cast<unsigned char>(text[copied]), write);
      }
    }
  }
  write({text.data() + copied, text.size() - copied});
}

// PyTorch's opening words and what was found. The cursor is at the start of the error.
template <class Cursor, class Write>
void writeHeadline(const Error& error, Cursor cursor, Write& write) {
  const std::size_t size = error.end - error.start;
  if (error.fault == Fault::InvalidIndent) {
    return writeNumber("invalid indent level %zu", size, write);
  }
  char found[4] = {};  // One character.
  Cursor probe = cursor;
  for (std::size_t i = 0; i < size; ++i, probe.advance()) {
    found[i] = static_cast<char>(probe.peek());
  }
  write("expected a valid token but found '");
  writePrintable({found, size}, {}, write);
  write("'");
  if (size > 1) {
    writeNumber(" U+%04zX", readCharacter(cursor), write);
  }
}

inline std::string printable(std::string_view text, std::string_view kept = {}) {
  std::string result;
  auto append = [&](std::string_view piece) { result += piece; };
  writePrintable(text, kept, append);
  return result;
}

inline std::string headline(const Error& error, std::string_view text) {
  std::string result;
  auto append = [&](std::string_view piece) { result += piece; };
  writeHeadline(error, TextCursor{text, error.start}, append);
  return result;
}

}  // namespace tslex::TSLEX_RELEASE::detail
