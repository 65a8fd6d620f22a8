// What lies between tokens: blanks, comments, continuations and line ends.
#pragma once

#include "compiler.h"
#include "cursor.h"
#include "token_kinds.h"
#include "unicode.h"

namespace tslex::TSLEX_RELEASE::detail {

template <class Cursor>
TSLEX_COLD constexpr bool isIgnoreNext(Cursor cursor) {
  skipEachByte<OneOf<' ', '\t'>>(cursor);
  return skipWholeWord(cursor, "ignore");
}

// Moves past `# type:`, unless that opens a `# type: ignore`, which is a plain comment.
template <class Cursor>
constexpr bool skipTypeCommentMark(Cursor& cursor) {
  Cursor mark = cursor;
  if (!skipText(mark, kSpelling<TK_TYPE_COMMENT>) || isIgnoreNext(mark)) {
    return false;
  }
  cursor = mark;
  return true;
}

template <class Cursor>
TSLEX_INLINE constexpr void skipCommentText(Cursor& cursor) {
  skipLongRun<AllBut<'\n', '\r'>>(cursor);
}

// Moves past a carriage return if its line has only blanks left.
template <class Cursor>
constexpr void skipTrailingCarriageReturn(Cursor& cursor) {
  Cursor probe = cursor;
  while (probe.peek() == '\r' || isIn<Blanks>(probe.peek())) {
    probe.advance();
  }
  if (probe.peek() == '\n' || probe.peek() == kEnd) {
    cursor = probe;
  }
}

template <class Cursor>
struct Gap {
  Cursor indentation;  // Where the blanks that end the gap begin.
  bool opensLine;      // Whether those blanks are the indentation of a logical line.
};

// Moves past one physical line of a gap, and returns whether the gap goes on.
template <class Cursor>
TSLEX_INLINE constexpr bool skipGapLine(Cursor& cursor, bool inBrackets, Gap<Cursor>& gap) {
  if (skipByte(cursor, '\n')) {
    gap.opensLine = !inBrackets;
  }
  gap.indentation = cursor;
  skipWhile<Blanks>(cursor);
  bool inComment = false;
  if (cursor.peek() == '#') {
    if (Cursor probe = cursor; skipTypeCommentMark(probe)) {
      return false;
    }
    skipCommentText(cursor);
    inComment = true;
  }
  if (TSLEX_UNLIKELY(cursor.peek() == '\r')) {
    skipTrailingCarriageReturn(cursor);
  }
  if (inComment) {
    gap.indentation = cursor;
  }
  return cursor.peek() == '\n' || (cursor.peek() == '\\' && !gap.opensLine &&
                                   (skipText(cursor, "\\\n") || skipText(cursor, "\\\r\n")));
}

// Moves to the next token, to the end, or to a carriage return that has text after it.
template <class Cursor>
TSLEX_INLINE constexpr Gap<Cursor> skipGap(Cursor& cursor, bool inBrackets, bool atLineStart) {
  Gap<Cursor> gap{cursor, atLineStart};
  while (skipGapLine(cursor, inBrackets, gap)) {
  }
  return gap;
}

}  // namespace tslex::TSLEX_RELEASE::detail
