// The core's tables in the form of byte shuffles, which look up sixteen entries by a nibble.
#pragma once

#include <tslex/core/byte_table.h>

#include <cstdint>

namespace tslex::TSLEX_RELEASE::detail::bulk {

struct alignas(16) Shuffle {
  std::uint8_t entries[16] = {};
};

// An exact set of ASCII bytes: the low nibble's entry has a bit for each high nibble that belongs.
template <class Predicate>
constexpr Shuffle asciiSet(Predicate contains) {
  Shuffle set;
  for (int byte = 0; byte < 0x80; ++byte) {
    set.entries[byte % 16] |= contains(byte) ? 1 << byte / 16 : 0;
  }
  return set;
}

inline constexpr Shuffle kBitOfNibble = {{1, 2, 4, 8, 16, 32, 64, 128}};

// A function from bytes to flags, as the AND of a look-up by each nibble. It can set too many
// flags and never too few, so it only picks what the scalar code then decides.
struct Filter {
  Shuffle low;
  Shuffle high;

  constexpr void add(int byte, unsigned flags) {
    low.entries[byte % 16] |= flags;
    high.entries[byte / 16] |= flags;
  }
};

constexpr bool isPunctuation(int byte) {
  return kBytes[byte].byteClass == ByteClass::Punctuation;
}

inline constexpr Shuffle kWordSet = asciiSet(isIn<WordBytes>);
// Each of these is staged as a token of one byte.
inline constexpr Shuffle kSingleSet =
    asciiSet([](int byte) { return isPunctuation(byte) || byte == '\n'; });
inline constexpr Shuffle kOrdinarySet = asciiSet([](int byte) {
  return isIn<WordBytes>(byte) || isPunctuation(byte) || isIn<Blanks>(byte) || byte == '\n';
});

// Punctuation is part of a longer token only if its flags here meet the next byte's in kFollows.
inline constexpr Filter kLeads = [] {
  Filter filter;
  for (const char byte : kPunctuation) {
    filter.add(byte, kBytes[byte].leads);
  }
  return filter;
}();

inline constexpr Filter kFollows = [] {
  Filter filter;
  for (int byte = 0; byte < 0x80; ++byte) {
    filter.add(byte, kBytes[byte].follows);
  }
  return filter;
}();

// For a first byte, bit n is set if a keyword of n + 1 bytes may start with it.
inline constexpr Filter kKeywordSizes = [] {
  Filter filter;
  for (const KindInfo& info : kKinds) {
    if (classify(info.spelling) == Spelling::Keyword) {
      filter.add(info.spelling[0], 1U << (info.spelling.size() - 1));
    }
  }
  return filter;
}();

inline constexpr Shuffle kOpeningSet = asciiSet([](int byte) { return kBytes[byte].nesting > 0; });
inline constexpr Shuffle kClosingSet = asciiSet([](int byte) { return kBytes[byte].nesting < 0; });

// For each value of a byte, the indexes of its set bits.
struct SetBitIndexes {
  alignas(8) std::uint8_t indexes[256][8] = {};

  constexpr SetBitIndexes() {
    for (int bits = 0; bits < 256; ++bits) {
      for (int index = 0, count = 0; index < 8; ++index) {
        if ((bits >> index & 1) != 0) {
          indexes[bits][count++] = static_cast<std::uint8_t>(index);
        }
      }
    }
  }
};

// Not inline, so that position-independent code does not reach it through the GOT.
constexpr SetBitIndexes kSetBitIndexes;

}  // namespace tslex::TSLEX_RELEASE::detail::bulk
