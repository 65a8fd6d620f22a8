// Every token of a contiguous text, with no LibTorch.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "layout.h"

namespace tslex {

// Calls `sink(kind, start, end)` for each token up to and including TK_EOF, or up to the error
// that it returns.
template <class Sink>
Error forEachToken(std::string_view text, Sink&& sink) {
  const Lexeme<TextCursor> first = scanFirstIndentation(TextCursor{text});
  if (first.fault != Fault::None) {
    return first.error();
  }
  std::vector<std::size_t> indents{first.size()};
  std::size_t nesting = 0;
  for (TextCursor cursor = first.end;;) {
    if (const auto token = nextCommonToken(cursor, nesting); token.kind != kNoToken) {
      sink(token.kind, token.start.position, token.end.position);
      cursor.position = token.end.position;
      continue;
    }
    const Step<TextCursor> step = nextStep(cursor, nesting, indents);
    if (step.fault != Fault::None) {
      return step.error();
    }
    sink(step.kind, step.start.position, step.end.position);
    for (std::size_t i = 0; i < step.dedents; ++i) {
      sink(TK_DEDENT, step.start.position, step.end.position);
    }
    if (step.kind == TK_EOF) {
      return {};
    }
    cursor.position = step.end.position;
  }
}

}  // namespace tslex
