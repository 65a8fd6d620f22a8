// Brackets and indentation: the state that turns lexemes into tokens.
//
// The caller owns that state, a bracket depth and a stack of indentation widths, because the
// drop-in must keep it in the members that PyTorch's lexer has. A fault leaves it unchanged.
#pragma once

#include <cstddef>

#include "compiler.h"
#include "scanner.h"

namespace tslex::TSLEX_RELEASE::detail {

// A token, then `dedents` DEDENT tokens over the same range.
template <class Cursor>
struct Step : Lexeme<Cursor> {
  std::size_t dedents;
};

// A stray closing bracket leaves the depth at zero.
TSLEX_INLINE constexpr std::size_t nestingAfter(std::size_t nesting, const ByteTraits& byte) {
  const std::ptrdiff_t depth = static_cast<std::ptrdiff_t>(nesting) + byte.nesting;
  return static_cast<std::size_t>(depth < 0 ? 0 : depth);
}

// The leading gap, whose size is the indentation that the whole text is measured from.
template <class Cursor>
TSLEX_INLINE constexpr Lexeme<Cursor> scanFirstIndentation(Cursor cursor) {
  return scan(cursor, false, true);
}

// TK_INDENT, or TK_NEWLINE and some DEDENTs, or kNoToken if no open block has the line's width.
struct LineStart {
  int kind;
  std::size_t dedents;
};

template <class Stack>
constexpr LineStart startLine(std::size_t width, Stack& indents) {
  std::size_t open = indents.size();
  while (open > 0 && static_cast<std::size_t>(indents[open - 1]) > width) {
    --open;
  }
  if (open == 0) {
    return {kNoToken, 0};
  }
  const std::size_t dedents = indents.size() - open;
  if (static_cast<std::size_t>(indents[open - 1]) == width) {
    while (indents.size() > open) {
      indents.pop_back();
    }
    return {TK_NEWLINE, dedents};
  }
  if (dedents > 0) {
    return {kNoToken, 0};
  }
  indents.push_back(static_cast<typename Stack::value_type>(width));
  return {TK_INDENT, 0};
}

template <class Cursor, class Stack>
TSLEX_INLINE constexpr Step<Cursor> nextStep(Cursor cursor, std::size_t& nesting, Stack& indents) {
  Step<Cursor> step{scan(cursor, nesting > 0, false), 0};
  if (step.kind < TK_DUMMY_START) {
    nesting = nestingAfter(nesting, kBytes[step.kind]);
    return step;
  }
  std::size_t width = step.size();
  if (step.kind == TK_WHITESPACE_EOF ||
      (step.kind == TK_EOF && nesting == 0 && indents.size() > 1)) {
    // PyTorch's lexer empties the stack when it throws, and ours may be called next.
    width = indents.empty() ? 0 : static_cast<std::size_t>(indents.front());
  } else if (step.kind != TK_WHITESPACE) {
    return step;
  }
  const LineStart line = startLine(width, indents);
  step.kind = line.kind;
  step.dedents = line.dedents;
  step.fault = line.kind == kNoToken ? Fault::InvalidIndent : Fault::None;
  return step;
}

}  // namespace tslex::TSLEX_RELEASE::detail
