// Every token of a contiguous text, with no LibTorch.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "cause.h"
#include "common_token.h"
#include "compiler.h"
#include "indentation.h"

namespace tslex::TSLEX_RELEASE::detail {

// All that is remembered between two tokens of a contiguous text.
template <class Stack>
struct BasicProgress {
  std::size_t position = 0;
  std::size_t nesting = 0;
  Stack indents;
  bool isDone = false;  // TK_EOF has been given out, or `error` is set.
  Error error;

  constexpr void restart(std::string_view text) {
    const Lexeme<TextCursor> first =
        opensWithWord(text) ? Lexeme<TextCursor>{} : scanFirstIndentation(TextCursor{text});
    position = first.end.position;
    nesting = 0;
    indents.clear();
    indents.push_back(first.size());
    error = first.fault == Fault::None ? Error{} : first.error();
    isDone = first.fault != Fault::None;
  }
};

using Progress = BasicProgress<std::vector<std::size_t>>;

// Calls `sink(kind, start, end)` for one token or more, until done or past `goal`.
template <class Stack, class Sink>
TSLEX_FLATTEN constexpr void lexPast(std::size_t goal, std::string_view text,
                                     BasicProgress<Stack>& progress, Sink&& sink) {
  std::size_t position = progress.position;
  std::size_t nesting = progress.nesting;
  const auto accept = [&](int kind, std::size_t start, std::size_t end) {
    sink(kind, start, end);
    position = end;
  };
  do {
    if (hasWindow(text, position)
            ? takeCommonTokenInWindow(text, position, nesting, accept)
            : takeCommonToken<Extent::WholeText>(text, position, nesting, accept)) {
      continue;
    }
    const Step<TextCursor> step = nextStep(TextCursor{text, position}, nesting, progress.indents);
    if (step.fault != Fault::None) {
      progress.error = step.error();
      progress.isDone = true;
      return;
    }
    accept(step.kind, step.start.position, step.end.position);
    for (std::size_t i = 0; i < step.dedents; ++i) {
      sink(TK_DEDENT, step.start.position, step.end.position);
    }
    if (step.kind == TK_EOF) {
      progress.isDone = true;
      return;
    }
  } while (position <= goal);
  progress.position = position;
  progress.nesting = nesting;
}

}  // namespace tslex::TSLEX_RELEASE::detail

namespace tslex::TSLEX_RELEASE {

// Calls `sink(kind, start, end)` for each token up to and including TK_EOF, or up to the error
// that it returns. From C++20 on it can run at compile time. `State` is a parameter only because
// C++17 would otherwise refuse a vector in a constexpr function.
template <class Sink, class State = detail::Progress>
constexpr Error forEachToken(std::string_view text, Sink&& sink) {
  State progress;
  progress.restart(text);
  if (!progress.isDone) {
    detail::lexPast(text.size(), text, progress, sink);
  }
  return progress.error;
}

}  // namespace tslex::TSLEX_RELEASE
