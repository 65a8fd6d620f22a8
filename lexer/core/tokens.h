// Every token of a contiguous text, with no LibTorch.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "common_token.h"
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
  TextCursor cursor = first.end;
  const auto accept = [&](int kind, std::size_t start, std::size_t end) {
    sink(kind, start, end);
    cursor.position = end;
  };
  for (;;) {
    while (hasWindow(text, cursor.position) &&
           takeCommonTokenInWindow(text, cursor.position, nesting, accept)) {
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
