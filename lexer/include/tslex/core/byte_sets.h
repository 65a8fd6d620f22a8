// The sets of bytes that the scanner skips in runs.
//
// Each `contains` is written with operators alone, so one definition serves a single unsigned
// byte and a vector of them. On a vector it yields all ones in each lane that belongs.
#pragma once

#include "compiler.h"

namespace tslex::TSLEX_RELEASE::detail {

// low <= bytes <= high, in one unsigned comparison.
template <class Bytes>
TSLEX_INLINE constexpr auto inRange(Bytes bytes, unsigned char low, unsigned char high) {
  return static_cast<Bytes>(bytes - low) <= static_cast<unsigned char>(high - low);
}

// Bitwise OR of bools or of vector masks. Unary + promotes a bool, which avoids a warning.
template <class... Answers>
TSLEX_INLINE constexpr auto anyOf(Answers... answers) {
  return (+answers | ...);
}

struct Digits {
  template <class Bytes>
  TSLEX_INLINE static constexpr auto contains(Bytes bytes) {
    return inRange(bytes, '0', '9');
  }
};

struct HexDigits {
  template <class Bytes>
  TSLEX_INLINE static constexpr auto contains(Bytes bytes) {
    return anyOf(Digits::contains(bytes), inRange(static_cast<Bytes>(bytes | 0x20), 'a', 'f'));
  }
};

// The ASCII bytes of a name.
struct WordBytes {
  template <class Bytes>
  TSLEX_INLINE static constexpr auto contains(Bytes bytes) {
    return anyOf(inRange(static_cast<Bytes>(bytes | 0x20), 'a', 'z'), Digits::contains(bytes),
                 bytes == '_');
  }
};

template <char... kMembers>
struct OneOf {
  template <class Bytes>
  TSLEX_INLINE static constexpr auto contains(Bytes bytes) {
    return anyOf((bytes == static_cast<unsigned char>(kMembers))...);
  }
};

template <char... kExcluded>
struct AllBut {
  template <class Bytes>
  TSLEX_INLINE static constexpr auto contains(Bytes bytes) {
    return OneOf<kExcluded...>::contains(bytes) == 0;
  }
};

using Blanks = OneOf<' ', '\t', '\v', '\f'>;

// Whether a byte from a cursor's peek() is in a set that holds only ASCII.
template <class Set>
TSLEX_INLINE constexpr bool isIn(int byte) {
  return Set::contains(static_cast<unsigned char>(byte)) != 0;
}

}  // namespace tslex::TSLEX_RELEASE::detail
