// From a spelling to its kind. The compiler derives the hashes from the token table.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

#include "byte_sets.h"
#include "compiler.h"
#include "packed_word.h"
#include "token_kinds.h"

namespace tslex::TSLEX_RELEASE::detail {

enum class Spelling { None, Keyword, Operator, Phrase };

// A phrase (`is not`, `not in`, `# type:`) has a space in it and a rule of its own.
constexpr Spelling classify(std::string_view spelling) {
  if (spelling.empty()) {
    return Spelling::None;
  }
  for (const char byte : spelling) {
    if (byte == ' ') {
      return Spelling::Phrase;
    }
  }
  return isIn<WordBytes>(spelling[0]) ? Spelling::Keyword : Spelling::Operator;
}

// A perfect hash from packed spellings to kinds: one multiplication and one comparison.
template <int kSlotBits>
class SpellingHash {
 public:
  constexpr SpellingHash(Spelling group, ByteOrder order) {
    std::uint64_t words[kSlots] = {};
    int kinds[kSlots] = {};
    std::size_t count = 0;
    for (const KindInfo& info : kKinds) {
      if (classify(info.spelling) == group) {
        words[count] = pack(info.spelling, order);
        kinds[count++] = info.kind;
      }
    }
    while (collides(words, count)) {
      multiplier_ = multiplier_ * 6364136223846793005U + 1442695040888963407U;
    }
    for (std::size_t i = 0; i < count; ++i) {
      words_[slot(words[i])] = words[i];
      kinds_[slot(words[i])] = static_cast<std::uint8_t>(kinds[i] ^ TK_IDENT);
    }
  }

  // The kind that is spelled so, or TK_IDENT. Arithmetic, because a branch here is unpredictable.
  TSLEX_INLINE constexpr int find(std::uint64_t packed) const {
    const std::size_t at = slot(packed);
    return TK_IDENT ^ (kinds_[at] & -static_cast<int>(words_[at] == packed));
  }

 private:
  static constexpr std::size_t kSlots = std::size_t{1} << kSlotBits;

  TSLEX_INLINE constexpr std::size_t slot(std::uint64_t packed) const {
    return static_cast<std::size_t>((packed * multiplier_) >> (64 - kSlotBits));
  }

  constexpr bool collides(const std::uint64_t* words, std::size_t count) const {
    bool taken[kSlots] = {};
    for (std::size_t i = 0; i < count; ++i) {
      if (taken[slot(words[i])]) {
        return true;
      }
      taken[slot(words[i])] = true;
    }
    return false;
  }

  std::uint64_t multiplier_ = 0x9E3779B97F4A7C15;
  std::uint64_t words_[kSlots] = {};
  std::uint8_t kinds_[kSlots] = {};  // Each ^ TK_IDENT, so that an empty slot gives TK_IDENT.
};

using KeywordHash = SpellingHash<7>;
using OperatorHash = SpellingHash<6>;

inline constexpr KeywordHash kKeywords{Spelling::Keyword, kNativeOrder};
inline constexpr OperatorHash kOperators{Spelling::Operator, kNativeOrder};
inline constexpr std::size_t kLongestOperator = 3;

// Whether every row of the token table fits the tables above and is found there again.
constexpr bool findsEverySpelling(const KeywordHash& keywords, const OperatorHash& operators,
                                  ByteOrder order) {
  int found = keywords.find(0) == TK_IDENT;
  for (const KindInfo& info : kKinds) {
    const Spelling group = classify(info.spelling);
    if (group == Spelling::Keyword) {
      found &= keywords.find(pack(info.spelling, order)) == info.kind;
    } else if (group == Spelling::Operator) {
      found &= operators.find(pack(info.spelling, order)) == info.kind;
      found &= info.spelling.size() <= kLongestOperator;
    }
  }
  return found != 0;
}

static_assert(findsEverySpelling(kKeywords, kOperators, kNativeOrder));
static_assert(findsEverySpelling({Spelling::Keyword, kOtherOrder},
                                 {Spelling::Operator, kOtherOrder}, kOtherOrder));

}  // namespace tslex::TSLEX_RELEASE::detail
