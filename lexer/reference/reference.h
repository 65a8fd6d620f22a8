// The slow, obvious lexer. It shares tables with the core, and no scanning code.
#pragma once

#include <cstddef>
#include <string_view>
#include <utility>

#include "outcome.h"

namespace tslex::reference {

// With every switch on this is tslex, and with every switch off it is PyTorch's lexer.
struct Rules {
  bool wordBoundary;
  bool twoWordSpacing;
  bool nonAsciiNames;
  bool lineEnds;
  bool byteOrderMark;
  bool lastLine;
  bool typeIgnore;
  bool strayBracket;
};

inline constexpr Rules kTslexRules{true, true, true, true, true, true, true, true};
inline constexpr Rules kStockRules{};

inline constexpr std::pair<std::string_view, bool Rules::*> kRuleSwitches[] = {
    {"word-boundary", &Rules::wordBoundary},    {"two-word-spacing", &Rules::twoWordSpacing},
    {"non-ascii-names", &Rules::nonAsciiNames}, {"line-ends", &Rules::lineEnds},
    {"byte-order-mark", &Rules::byteOrderMark}, {"last-line", &Rules::lastLine},
    {"type-ignore", &Rules::typeIgnore},        {"stray-bracket", &Rules::strayBracket},
};

Outcome lex(std::string_view text, const Rules& rules);

inline Outcome lexAsTslex(std::string_view text) {
  return lex(text, kTslexRules);
}

inline Outcome lexAsStock(std::string_view text) {
  return lex(text, kStockRules);
}

}  // namespace tslex::reference
