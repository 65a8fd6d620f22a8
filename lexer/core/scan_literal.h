// Numbers and strings.
#pragma once

#include "cursor.h"
#include "fault.h"

namespace tslex {

// Moves past digits with at most one point among them, if there is a digit.
template <class DigitSet, class Cursor>
constexpr bool skipMantissa(Cursor& cursor) {
  Cursor probe = cursor;
  bool hasDigit = isIn<DigitSet>(probe.peek());
  skipEachByte<DigitSet>(probe);
  if (skipByte(probe, '.')) {
    hasDigit = hasDigit || isIn<DigitSet>(probe.peek());
    skipEachByte<DigitSet>(probe);
  }
  if (hasDigit) {
    cursor = probe;
  }
  return hasDigit;
}

// Moves past `letter`, in either case.
template <class Cursor>
constexpr bool skipLetter(Cursor& cursor, char letter) {
  return skipByte(cursor, letter) || skipByte(cursor, letter - 'a' + 'A');
}

template <class Cursor>
constexpr void skipExponent(Cursor& cursor, char letter) {
  Cursor probe = cursor;
  if (!skipLetter(probe, letter)) {
    return;
  }
  if (!skipByte(probe, '+')) {
    skipByte(probe, '-');
  }
  if (isIn<Digits>(probe.peek())) {
    skipEachByte<Digits>(probe);
    cursor = probe;
  }
}

// Moves past what strtod takes in the C locale, signs and names aside, and an optional `j`.
template <class Cursor>
constexpr bool skipNumber(Cursor& cursor) {
  if (Cursor hex = cursor;
      skipByte(hex, '0') && skipLetter(hex, 'x') && skipMantissa<HexDigits>(hex)) {
    cursor = hex;
    skipExponent(cursor, 'p');
  } else if (skipMantissa<Digits>(cursor)) {
    skipExponent(cursor, 'e');
  } else {
    return false;
  }
  skipByte(cursor, 'j');
  return true;
}

// Moves past the rest of a string whose first quote the cursor has just passed.
template <char kQuote, class Cursor>
constexpr Fault skipString(Cursor& cursor) {
  bool isTriple = false;
  if (skipByte(cursor, kQuote)) {
    isTriple = skipByte(cursor, kQuote);
    if (!isTriple) {
      return Fault::None;
    }
  }
  for (;;) {
    if (isTriple) {
      skipWhile<AllBut<kQuote, '\\'>>(cursor);
    } else {
      skipWhile<AllBut<kQuote, '\\', '\n'>>(cursor);
    }
    if (skipByte(cursor, kQuote)) {
      // NOLINTNEXTLINE(misc-redundant-expression): each call moves the cursor.
      if (!isTriple || (skipByte(cursor, kQuote) && skipByte(cursor, kQuote))) {
        return Fault::None;
      }
    } else if (!skipByte(cursor, '\\') || cursor.peek() == kEnd) {
      return Fault::UnterminatedString;
    } else if (!isTriple && skipText(cursor, "\r\n")) {
      return Fault::StringContinuedByCrlf;
    } else {
      cursor.advance();
    }
  }
}

}  // namespace tslex
