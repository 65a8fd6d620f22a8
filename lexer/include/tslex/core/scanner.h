// From bytes to one lexeme. A pure function of a cursor: indentation.h holds what is remembered
// between lexemes.
#pragma once

#include <cstddef>
#include <string_view>

#include "byte_table.h"
#include "compiler.h"
#include "cursor.h"
#include "fault.h"
#include "scan_gap.h"
#include "scan_literal.h"
#include "spelling_hash.h"
#include "token_kinds.h"
#include "unicode.h"

namespace tslex::TSLEX_RELEASE::detail {

inline constexpr int kNoToken = 0;

// With a fault, the kind is kNoToken and the range is what the fault concerns.
template <class Cursor>
struct Lexeme {
  int kind;
  Fault fault;
  Cursor start;
  Cursor end;

  constexpr std::size_t size() const { return end.offset() - start.offset(); }
  constexpr Error error() const { return {fault, start.offset(), end.offset()}; }
};

// Whether `kind` can be the first word of `is not` or `not in`.
TSLEX_INLINE constexpr bool opensPhrase(int kind) {
  return anyOf(kind == TK_IS, kind == TK_NOT) != 0;
}

// The cursor past the second word of the phrase that `kind` opens, or where it is if none follows.
template <class Cursor>
TSLEX_COLD constexpr Cursor pastSecondWord(const Cursor cursor, int kind, bool inBrackets) {
  Cursor probe = cursor;
  const bool follows = !skipGap(probe, inBrackets, false).opensLine &&
                       skipWholeWord(probe, kind == TK_IS ? kSpelling<TK_NOT> : kSpelling<TK_IN>);
  return follows ? probe : cursor;
}

template <class Cursor>
constexpr int scanWord(Cursor& cursor, bool inBrackets) {
  const Cursor start = cursor;
  skipName(cursor);
  const std::size_t end = cursor.offset();
  const int kind = kKeywords.find(packAt(start, end - start.offset()));
  if (opensPhrase(kind)) {
    cursor = pastSecondWord(cursor, kind, inBrackets);
  }
  return cursor.offset() == end ? kind : kind == TK_IS ? TK_ISNOT : TK_NOTIN;
}

// The longest operator at the cursor, which is at punctuation.
template <class Cursor>
TSLEX_INLINE constexpr int scanOperator(Cursor& cursor) {
  const Cursor start = cursor;
  int kind = cursor.peek();
  cursor.advance();
  Cursor probe = cursor;
  for (std::size_t size = 2;
       size <= kLongestOperator && kBytes[probe.peek()].byteClass == ByteClass::Punctuation;
       ++size) {
    probe.advance();
    if (const int longer = kOperators.find(packAt(start, size)); longer != TK_IDENT) {
      kind = longer;
      cursor = probe;
    }
  }
  return kind;
}

template <class Cursor>
TSLEX_COLD constexpr Lexeme<Cursor> refuse(const Cursor start, Fault fault) {
  Cursor end = start;
  const bool isUtf8 = readCharacter(end) != kNotUtf8;
  return {kNoToken, isUtf8 ? fault : Fault::NotUtf8, start, end};
}

// The token that starts right at the cursor.
template <class Cursor>
TSLEX_INLINE constexpr Lexeme<Cursor> scanToken(Cursor cursor, bool inBrackets) {
  const Cursor start = cursor;
  const int first = cursor.peek();
  const ByteClass byteClass = kBytes[first].byteClass;
  int kind = kNoToken;
  if (first == kEnd) {
    kind = TK_EOF;
  } else if ((byteClass == ByteClass::Digit || first == '.') && skipNumber(cursor)) {
    kind = TK_NUMBER;
  } else if (byteClass == ByteClass::Punctuation) {
    kind = scanOperator(cursor);
  } else if (first == '"' || first == '\'') {
    cursor.advance();
    const Fault fault = skipString(cursor, first);
    if (fault != Fault::None) {
      return refuse(start, fault);
    }
    kind = TK_STRINGLITERAL;
  } else if (Cursor probe = cursor;
             byteClass == ByteClass::Letter || skipNonAscii(probe, NameClass::Start)) {
    kind = scanWord(cursor, inBrackets);
  } else if (skipTypeCommentMark(cursor)) {
    kind = TK_TYPE_COMMENT;
  } else {
    return refuse(start, first == '\\'   ? Fault::StrayBackslash
                         : first == '\r' ? Fault::StrayCarriageReturn
                                         : Fault::StrayCharacter);
  }
  return {kind, Fault::None, start, cursor};
}

// The next lexeme. A line end outside brackets gives TK_WHITESPACE over the indentation of the
// next line that holds a token, or TK_WHITESPACE_EOF if no line does.
template <class Cursor>
TSLEX_INLINE constexpr Lexeme<Cursor> scan(Cursor cursor, bool inBrackets, bool atLineStart) {
  if (atLineStart && cursor.offset() == 0) {
    skipText(cursor, kByteOrderMark);
  }
  const Gap<Cursor> gap = skipGap(cursor, inBrackets, atLineStart);
  if (gap.opensLine && cursor.peek() != '\r') {
    const int kind = cursor.peek() == kEnd ? TK_WHITESPACE_EOF : TK_WHITESPACE;
    return {kind, Fault::None, gap.indentation, cursor};
  }
  return scanToken(cursor, inBrackets);
}

}  // namespace tslex::TSLEX_RELEASE::detail
