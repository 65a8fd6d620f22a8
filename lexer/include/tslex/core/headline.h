// The opening words of an error's message.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "compiler.h"
#include "fault.h"
#include "printable.h"
#include "unicode.h"

namespace tslex::TSLEX_RELEASE::detail {

// In the excerpt below a headline. LibTorch takes quadratic time to underline many lines.
inline constexpr std::size_t kLongestUnderline = 4096;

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

inline std::string headline(const Error& error, std::string_view text) {
  std::string result;
  auto append = [&](std::string_view piece) { result += piece; };
  writeHeadline(error, TextCursor{text, error.start}, append);
  return result;
}

}  // namespace tslex::TSLEX_RELEASE::detail
