// A fast path around nextStep() for nine tokens in ten: an ASCII word, a plain integer or a lone
// punctuation byte, after at most one space.
#pragma once

#include <cstddef>
#include <string_view>

#include "compiler.h"
#include "indentation.h"

namespace tslex::TSLEX_RELEASE::detail {

// A window is a fixed stretch of a text, in which a name must end within one wide load.
enum class Extent { WholeText, Window };

// If such a token is at `position`, brings `nesting` up to date, calls `accept(kind, start, end)`
// and returns true. It takes a callback because g++ would spill three returned values.
template <Extent kExtent, class Accept>
TSLEX_INLINE constexpr bool takeCommonToken(std::string_view text, std::size_t position,
                                            std::size_t& nesting, Accept accept) {
  // With or without a space, the byte after `position` is in the token or just past it. So a run is
  // scanned from there, with no data dependency on the test for the space.
  TextCursor start{text, position};
  TextCursor cursor{text, position + 1};
  const int byte = start.peek();
  const int nextByte = cursor.peek();
  const bool isSpaced = byte == ' ';
  // isSpaced ? nextByte : byte. Branchless, because a branch on the space would mispredict.
  int kind = byte + ((nextByte - byte) & -static_cast<int>(isSpaced));
  start.position += static_cast<std::size_t>(isSpaced);
  const ByteTraits& first = kBytes[kind];
  const auto goesOn = [&] { return (kBytes[cursor.peek()].follows & first.leads) != 0; };
  if (first.byteClass == ByteClass::Punctuation) {
    cursor.position = start.position + 1;
    if (TSLEX_UNLIKELY(goesOn())) {
      return false;
    }
    nesting = nestingAfter(nesting, first);
  } else if (TSLEX_LIKELY(first.byteClass == ByteClass::Letter)) {
    if constexpr (kExtent == Extent::WholeText) {
      skipWhile<WordBytes>(cursor);
    } else {
      skipBlock<WordBytes>(cursor);
    }
    kind = kKeywords.find(packAt(start, cursor.position - start.position));
    if (TSLEX_UNLIKELY(goesOn() || opensPhrase(kind))) {
      return false;
    }
  } else {
    if (first.byteClass != ByteClass::Digit) {
      return false;
    }
    skipBlock<Digits>(cursor);
    if (TSLEX_UNLIKELY(goesOn())) {
      return false;
    }
    kind = TK_NUMBER;
  }
  accept(kind, start.position, cursor.position);
  return true;
}

// Fast paths for the two ends of a text: most have no leading whitespace, and no open block at EOF.
TSLEX_INLINE constexpr bool opensWithWord(std::string_view text) {
  return isIn<WordBytes>(TextCursor{text}.peek());
}
template <class Stack>
TSLEX_INLINE constexpr bool isAtPlainEnd(TextCursor cursor, const Stack& indents) {
  return cursor.position == cursor.text.size() && indents.size() == 1;
}

// Small enough to be returned in registers.
struct CommonToken {
  int kind = kNoToken;
  unsigned spaces = 0;  // Before it.
  std::size_t end = 0;
};

// takeCommonToken() out of line, for any position.
TSLEX_NOINLINE inline CommonToken findCommonToken(std::string_view text, std::size_t position,
                                                  std::size_t& nesting) {
  CommonToken token;
  takeCommonToken<Extent::WholeText>(text, position, nesting,
                                     [&](int kind, std::size_t start, std::size_t end) {
                                       token = {kind, static_cast<unsigned>(start - position), end};
                                     });
  return token;
}

inline constexpr std::size_t kWindow = 18;  // One byte, one wide load and the byte after it.

TSLEX_INLINE constexpr bool hasWindow(std::string_view text, std::size_t position) {
  return position + kWindow <= text.size();
}

// The same where hasWindow() holds. The window's size is fixed, so the compiler drops the bounds
// checks. Declines a name that fills it.
template <class Accept>
TSLEX_INLINE constexpr bool takeCommonTokenInWindow(std::string_view text, std::size_t position,
                                                    std::size_t& nesting, Accept accept) {
  return takeCommonToken<Extent::Window>({text.data() + position, kWindow}, 0, nesting,
                                         [&](int kind, std::size_t start, std::size_t end) {
                                           accept(kind, position + start, position + end);
                                         });
}

}  // namespace tslex::TSLEX_RELEASE::detail
