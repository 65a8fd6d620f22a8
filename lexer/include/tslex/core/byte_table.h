// What each byte can start, and what can follow it. The compiler derives it from the token table.
#pragma once

#include <cstddef>
#include <cstdint>

#include "byte_sets.h"
#include "compiler.h"
#include "cursor.h"
#include "spelling_hash.h"
#include "token_kinds.h"

namespace tslex::TSLEX_RELEASE::detail {

enum class ByteClass : std::uint8_t { Other, Letter, Digit, Punctuation };

struct ByteTraits {
  ByteClass byteClass = ByteClass::Other;
  std::int8_t nesting = 0;  // 1 for an opening bracket, -1 for a closing one.
  // A lone punctuation byte, or a run of ASCII word bytes or of digits, is a whole token unless
  // `leads` of its first byte shares a bit with `follows` of the byte after it.
  std::uint8_t leads = 0;
  std::uint8_t follows = 0;
};

class ByteTable {
 public:
  constexpr ByteTable() {
    constexpr std::uint8_t kName = 1;
    constexpr std::uint8_t kNumber = 2;
    for (int byte = 0; byte <= 0xFF; ++byte) {
      if (isIn<Digits>(byte)) {
        at(byte) = {ByteClass::Digit, 0, kName | kNumber, kName | kNumber};
      } else if (isIn<WordBytes>(byte)) {
        at(byte) = {ByteClass::Letter, 0, kName, kName};
      } else if (byte >= 0x80) {
        at(byte).follows = kName;
      }
    }
    for (const char byte : kPunctuation) {
      at(byte).byteClass = ByteClass::Punctuation;
    }
    at('.').leads = at('.').follows = kNumber;
    at('(').nesting = at('[').nesting = at('{').nesting = 1;
    at(')').nesting = at(']').nesting = at('}').nesting = -1;
    // Each byte that comes second in an operator gets a bit.
    lastBit_ = kNumber;
    for (const KindInfo& info : kKinds) {
      if (classify(info.spelling) == Spelling::Operator) {
        ByteTraits& second = at(info.spelling[1]);
        if (second.follows == 0) {
          second.follows = lastBit_ = static_cast<std::uint8_t>(lastBit_ << 1);
        }
        at(info.spelling[0]).leads |= second.follows;
      }
    }
  }

  // Takes what a cursor's peek() returns.
  TSLEX_INLINE constexpr const ByteTraits& operator[](std::ptrdiff_t byte) const {
    return traits_[byte - kEnd];
  }

  constexpr bool hasBitsEnough() const { return lastBit_ != 0; }

 private:
  constexpr ByteTraits& at(int byte) { return traits_[byte - kEnd]; }

  ByteTraits traits_[257] = {};
  std::uint8_t lastBit_ = 0;
};

inline constexpr ByteTable kBytes;
static_assert(kBytes.hasBitsEnough());

}  // namespace tslex::TSLEX_RELEASE::detail
