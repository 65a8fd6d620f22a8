// What vector code hands to the scalar scanner.
#pragma once

#include <tslex/core/scanner.h>

#include <cstddef>
#include <string_view>

namespace tslex::TSLEX_RELEASE::detail::bulk {

struct RareText {
  int kind;  // kNoToken for a comment.
  std::size_t end;
};

// The token or comment at `start`. Gives an empty one for all that depends on the state of the
// line: a continuation, an error, the end, and a comment with no plain line end.
TSLEX_NOINLINE TSLEX_FLATTEN inline RareText scanRare(std::string_view text, std::size_t start) {
  TextCursor cursor{text, start};
  if (cursor.peek() == '#' && !skipTypeCommentMark(cursor)) {
    // The scalar scanner rescans a comment that is declined here, so this caps the wasted work.
    constexpr std::size_t kLongestComment = 4096;
    cursor.text = text.substr(0, start + kLongestComment);
    skipCommentText(cursor);
    skipByte(cursor, '\r');
    return {kNoToken, cursor.peek() == '\n' ? cursor.position : start};
  }
  // Only `is` and `not` care about brackets, and as ASCII words they are not decided here.
  const Lexeme<TextCursor> token = scanToken(TextCursor{text, start}, false);
  return {token.kind, token.kind == kNoToken ? start : token.end.position};
}

}  // namespace tslex::TSLEX_RELEASE::detail::bulk
