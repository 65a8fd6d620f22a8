// Numbers and strings.
#pragma once

#include "compiler.h"
#include "cursor.h"
#include "fault.h"

namespace tslex::TSLEX_RELEASE::detail {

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

template <class Cursor>
TSLEX_COLD constexpr bool skipHexDigitsAndExponent(Cursor& cursor) {
  if (!skipMantissa<HexDigits>(cursor)) {
    return false;
  }
  skipExponent(cursor, 'p');
  return true;
}

// Moves past what strtod takes in the C locale, signs and names aside, and an optional `j`.
template <class Cursor>
constexpr bool skipNumber(Cursor& cursor) {
  if (Cursor hex = cursor;
      skipByte(hex, '0') && skipLetter(hex, 'x') && skipHexDigitsAndExponent(hex)) {
    cursor = hex;
  } else if (skipMantissa<Digits>(cursor)) {
    skipExponent(cursor, 'e');
  } else {
    return false;
  }
  skipByte(cursor, 'j');
  return true;
}

// Moves past the rest of a string whose first quote the cursor has just passed.
template <class Cursor>
constexpr Fault skipString(Cursor& cursor, int quote) {
  bool isTriple = false;
  if (skipByte(cursor, quote)) {
    isTriple = skipByte(cursor, quote);
    if (!isTriple) {
      return Fault::None;
    }
  }
  for (;;) {
    if (isTriple) {
      skipLongRun<AllBut<'"', '\'', '\\'>>(cursor);
    } else {
      skipLongRun<AllBut<'"', '\'', '\\', '\n'>>(cursor);
    }
    if (skipByte(cursor, quote)) {
      // NOLINTNEXTLINE(misc-redundant-expression): each call moves the cursor.
      if (!isTriple || (skipByte(cursor, quote) && skipByte(cursor, quote))) {
        return Fault::None;
      }
      continue;
    }
    const bool isEscaped = skipByte(cursor, '\\');
    if (cursor.peek() == kEnd || (cursor.peek() == '\n' && !isEscaped)) {
      return Fault::UnterminatedString;
    }
    if (isEscaped && !isTriple && skipText(cursor, "\r\n")) {
      return Fault::StringContinuedByCrlf;
    }
    cursor.advance();
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail
