// Text that is safe to show.
#pragma once

#include <cstddef>
#include <cstdio>
#include <string>
#include <string_view>

#include "compiler.h"
#include "unicode.h"

namespace tslex::TSLEX_RELEASE::detail {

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

inline std::string printable(std::string_view text, std::string_view kept = {}) {
  std::string result;
  auto append = [&](std::string_view piece) { result += piece; };
  writePrintable(text, kept, append);
  return result;
}

}  // namespace tslex::TSLEX_RELEASE::detail
