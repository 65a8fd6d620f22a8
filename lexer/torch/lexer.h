// torch::jit::Lexer on the tslex scanner.
//
// Prebuilt LibTorch has PyTorch's own lexer inlined, and the two take turns on one object. So the
// data members, and what holds of them between calls, are exactly PyTorch's.
#pragma once

#include <c10/macros/Macros.h>
#include <c10/util/Exception.h>
#include <torch/csrc/Export.h>
#include <torch/csrc/jit/frontend/parser_constants.h>
#include <torch/csrc/jit/frontend/source_range.h>
#include <torch/csrc/jit/frontend/strtod.h>

// Some are unused here, but PyTorch's sources get them through this header.
#include <algorithm>
#include <clocale>
#include <cstdlib>
#include <limits>
#include <memory>
#include <new>
#include <sstream>
#include <string>
#include <vector>

#include "../core/common_token.h"
#include "../core/layout.h"
#include "cord_cursor.h"
#include "errors.h"
#include "in_place.h"
#include "token.h"

// Lets a program confirm that it got this header.
#define TSLEX_DROPIN 1

namespace tslex::dropin {
struct LayoutCheck;
}

namespace torch::jit {

struct Lexer {
  TSLEX_OWN_SYMBOL TSLEX_NOINLINE explicit Lexer(std::shared_ptr<Source> text)
      : source(std::move(text)), shared(sharedParserData()) {
    TORCH_INTERNAL_ASSERT(source, "a Lexer needs a Source");
    if constexpr (sizeof(IndentWidth) < sizeof(size_t)) {
      TORCH_CHECK(source->size() <= size_t{std::numeric_limits<IndentWidth>::max()},
                  "a source of 2 GiB or more needs LibTorch 2.5 or later");
    }
    current = std::make_unique<StringCordView::Iterator>(&cord());
    next_tokens.reserve(kQueueCapacity);
    // Most sources open with a name, and have no first gap to measure.
    const bool opensWithName =
        tslex::kBytes[CordCursor(*current).peek()].byteClass == tslex::ByteClass::Letter;
    indent_stack = std::vector<IndentWidth>(1, opensWithName ? 0 : skipFirstGap());
    queueOneMore();
  }

  // Returns the current token and moves on.
  TSLEX_OWN_SYMBOL Token next() {
    Token token = cur();
    advance();
    return token;
  }

  // Moves on if the current token has this kind.
  TSLEX_OWN_SYMBOL bool nextIf(int kind) {
    if (cur().kind != kind) {
      return false;
    }
    advance();
    return true;
  }

  // next(), if the current token has this kind.
  TSLEX_OWN_SYMBOL Token expect(int kind) {
    if (TSLEX_UNLIKELY(cur().kind != kind)) {
      expected(kindToString(kind));
    }
    return next();
  }

  TSLEX_OWN_SYMBOL Token& cur() {
    // Only PyTorch's code leaves the queue empty, when it throws.
    if (TSLEX_UNLIKELY(next_tokens.empty())) {
      queueOneMore();
    }
    return next_tokens.front();
  }

  // The token after the current one.
  TSLEX_OWN_SYMBOL Token& lookahead() {
    while (next_tokens.size() < 2) {
      queueOneMore();
    }
    return next_tokens[1];
  }

  [[noreturn]] TSLEX_OWN_SYMBOL void reportError(const std::string& what) {
    reportError(what, cur());
  }
  [[noreturn]] TSLEX_OWN_SYMBOL void reportError(const std::string& what, const Token& token) {
    throw tslex::dropin::exceptionAt(token.range, what);
  }
  [[noreturn]] TSLEX_OWN_SYMBOL void expected(const std::string& what) { expected(what, cur()); }
  [[noreturn]] TSLEX_OWN_SYMBOL void expected(const std::string& what, const Token& token) {
    reportError("expected " + what + " but found '" + token.kindString() + "' here", token);
  }

 private:
  friend struct tslex::dropin::LayoutCheck;
  using CordCursor = tslex::dropin::CordCursor;
  using IndentWidth = tslex::dropin::IndentWidth;

  // Room for a lookahead and a few DEDENTs, so that most sources allocate the queue once.
  static constexpr size_t kQueueCapacity = 4;

  TSLEX_INLINE const StringCordView& cord() const { return source->text_str(); }
  TSLEX_INLINE bool isContiguous() const { return tslex::dropin::isContiguous(cord(), *current); }
  TSLEX_INLINE std::string_view contiguousText() const {
    return tslex::dropin::standardView(cord().piece(0));
  }

  // Returns the indentation of the first line.
  TSLEX_NOINLINE IndentWidth skipFirstGap() {
    return isContiguous() ? skipFirstGap(tslex::TextCursor{contiguousText()})
                          : skipFirstGap(CordCursor(*current));
  }

  template <class Cursor>
  TSLEX_INLINE IndentWidth skipFirstGap(const Cursor& cursor) {
    const auto first = tslex::scanFirstIndentation(cursor);
    if (first.fault != tslex::Fault::None) {
      throw tslex::dropin::exceptionFor(source, first.error());
    }
    moveTo(first.end);
    return static_cast<IndentWidth>(first.size());
  }

  TSLEX_INLINE void advance() {
    if (TSLEX_LIKELY(next_tokens.size() == 1)) {
      lexInto(next_tokens.front());
    } else {
      dropFront();
    }
  }

  TSLEX_NOINLINE void dropFront() { next_tokens.erase(next_tokens.begin()); }

  // Queues one more token, or throws and changes nothing.
  TSLEX_NOINLINE void queueOneMore() {
    Token& slot = next_tokens.emplace_back(tslex::kNoToken, source, *current, pos);
    try {
      lexInto(slot);
    } catch (...) {
      next_tokens.pop_back();
      throw;
    }
  }

  // Overwrites the last token in the queue with the next one in the source, or throws and changes
  // nothing. The slot keeps its share of the source, so no count changes. The rarer cases are
  // functions of their own, which keeps this one free of a stack frame.
  TSLEX_NOINLINE void lexInto(Token& slot) {
    // A caller may have moved from cur() or assigned to it, and then the share is not ours.
    if (TSLEX_UNLIKELY(!isContiguous() || slot.range.source() != source)) {
      return lexFromCord(slot);
    }
    const std::string_view text = contiguousText();
    const auto accept = [&](int kind, size_t start, size_t end) {
      store(slot, text, kind, start, end);
    };
    if (TSLEX_UNLIKELY(!tslex::hasWindow(text, pos))) {
      return lexNearEnd(slot);
    }
    if (TSLEX_UNLIKELY(!tslex::takeCommonTokenInWindow(text, pos, nesting, accept))) {
      lexRare(slot);
    }
  }

  TSLEX_NOINLINE void lexNearEnd(Token& slot) {
    const std::string_view text = contiguousText();
    const auto accept = [&](int kind, size_t start, size_t end) {
      store(slot, text, kind, start, end);
    };
    if (!tslex::takeCommonToken<tslex::Beyond::Nothing>(text, pos, nesting, accept)) {
      lexRare(slot);
    }
  }

  TSLEX_NOINLINE TSLEX_FLATTEN void lexRare(Token& slot) {
    const std::string_view text = contiguousText();
    const auto step = nextStep(tslex::TextCursor{text, pos});
    store(slot, text, step.kind, step.start.position, step.end.position);
    queueDedents(step.dedents);
  }

  // Right for any source and any slot.
  TSLEX_NOINLINE void lexFromCord(Token& slot) {
    const std::string_view piece = tslex::dropin::standardView(current->rest_line());
    const auto accept = [&](int kind, size_t start, size_t end) {
      stepForward(start);
      store(slot, kind, *current, pos + end - start);
      stepForward(end - start);
    };
    if (tslex::takeCommonToken<tslex::Beyond::Unknown>(piece, 0, nesting, accept)) {
      return;
    }
    const auto step = nextStep(CordCursor(*current));
    store(slot, step.kind, step.start.iterator(), step.end.offset());
    moveTo(step.end);
    queueDedents(step.dedents);
  }

  template <class Cursor>
  TSLEX_INLINE tslex::Step<Cursor> nextStep(const Cursor& cursor) {
    const auto step = tslex::nextStep(cursor, nesting, indent_stack);
    if (TSLEX_UNLIKELY(step.fault != tslex::Fault::None)) {
      throw tslex::dropin::exceptionFor(source, step.error());
    }
    return step;
  }

  TSLEX_INLINE void queueDedents(size_t count) {
    for (; count > 0; --count) {
      next_tokens.push_back(next_tokens.back());
      next_tokens.back().kind = TK_DEDENT;
    }
  }

  TSLEX_INLINE void store(Token& slot, std::string_view text, int kind, size_t start, size_t end) {
    tslex::dropin::setRange(slot.range, cord(), text, start, end);
    moveTo(tslex::TextCursor{text, end});
    slot.kind = kind;
  }

  TSLEX_INLINE void store(Token& slot, int kind, const StringCordView::Iterator& start,
                          size_t end) {
    slot.kind = kind;
    if (slot.range.source() == source) {
      tslex::dropin::setRange(slot.range, start, end);
    } else {
      slot.range = SourceRange(source, start, end);
    }
  }

  TSLEX_INLINE void moveTo(const tslex::TextCursor& cursor) {
    tslex::dropin::seek(*current, cord(), cursor.text, cursor.position);
    pos = cursor.position;
  }

  TSLEX_INLINE void moveTo(const CordCursor& cursor) {
    *current = cursor.iterator();
    pos = cursor.offset();
  }

  TSLEX_INLINE void stepForward(size_t bytes) {
    for (pos += bytes; bytes > 0; --bytes) {
      ++*current;
    }
  }

  std::shared_ptr<Source> source;
  std::unique_ptr<StringCordView::Iterator> current;  // Just past the last queued token.
  size_t pos = 0;                                     // The offset of `current`.
  size_t nesting = 0;                                 // Open brackets.
  std::vector<IndentWidth> indent_stack;              // The first line's width, then each block's.
  std::vector<Token> next_tokens;                     // The current token comes first.
  [[maybe_unused]] SharedParserData& shared;          // PyTorch's code reaches its trie here.
};

}  // namespace torch::jit
