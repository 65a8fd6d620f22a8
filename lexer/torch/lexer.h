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

#include "../core/layout.h"
#include "cord_cursor.h"
#include "errors.h"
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
    TORCH_INTERNAL_ASSERT(source);
    if constexpr (sizeof(IndentWidth) < sizeof(size_t)) {
      TORCH_CHECK(source->size() <= size_t{std::numeric_limits<IndentWidth>::max()},
                  "a source of 2 GiB or more needs LibTorch 2.5 or later");
    }
    current = std::make_unique<StringCordView::Iterator>(cord().begin());
    next_tokens.reserve(kQueueCapacity);
    if (isContiguous()) {
      begin(textCursor());
    } else {
      begin(CordCursor(*current));
    }
    lex<Placement::Append>();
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
      lex<Placement::Append>();
    }
    return next_tokens.front();
  }

  // The token after the current one.
  TSLEX_OWN_SYMBOL Token& lookahead() {
    while (next_tokens.size() < 2) {
      lex<Placement::Append>();
    }
    return next_tokens[1];
  }

  [[noreturn]] TSLEX_OWN_SYMBOL void reportError(const std::string& what) {
    reportError(what, cur());
  }
  [[noreturn]] TSLEX_OWN_SYMBOL void reportError(const std::string& what, const Token& token) {
    tslex::dropin::throwAt(token.range, what);
  }
  [[noreturn]] TSLEX_OWN_SYMBOL void expected(const std::string& what) { expected(what, cur()); }
  [[noreturn]] TSLEX_OWN_SYMBOL void expected(const std::string& what, const Token& token) {
    reportError("expected " + what + " but found '" + token.kindString() + "' here", token);
  }

 private:
  friend struct tslex::dropin::LayoutCheck;
  using CordCursor = tslex::dropin::CordCursor;
  using IndentWidth = tslex::dropin::IndentWidth;

  // Whether a new token goes behind the queue or takes the place of its only token.
  enum class Placement { Append, Replace };

  // Room for a lookahead and a few DEDENTs, so that most sources allocate the queue once.
  static constexpr size_t kQueueCapacity = 4;

  TSLEX_INLINE const StringCordView& cord() const { return source->text_str(); }

  TSLEX_INLINE bool isContiguous() const {
    return cord().size() != 0 && cord().piece(0).size() == cord().size();
  }

  TSLEX_INLINE tslex::TextCursor textCursor() const {
    if constexpr (tslex::dropin::kHasOldIterator) {
      if (!current->has_next()) {
        return {tslex::dropin::standardView(cord().piece(0)), cord().size()};
      }
    }
    return {tslex::dropin::standardView(cord().piece(0)), pos};
  }

  template <class Cursor>
  TSLEX_INLINE void begin(const Cursor& cursor) {
    const auto first = tslex::scanFirstIndentation(cursor);
    if (first.fault != tslex::Fault::None) {
      tslex::dropin::throwError(source, first.error());
    }
    indent_stack.assign(1, static_cast<IndentWidth>(first.size()));
    moveTo(first.end);
  }

  TSLEX_INLINE void advance() {
    if (TSLEX_LIKELY(next_tokens.size() == 1)) {
      lex<Placement::Replace>();
    } else {
      dropFront();
    }
  }

  TSLEX_NOINLINE void dropFront() { next_tokens.erase(next_tokens.begin()); }

  // Queues at least one token, or throws and changes nothing.
  template <Placement kPlacement>
  TSLEX_NOINLINE void lex() {
    if (TSLEX_UNLIKELY(!isContiguous())) {
      return lexCord(kPlacement);
    }
    const auto token = tslex::nextCommonToken(textCursor(), nesting);
    if (TSLEX_UNLIKELY(token.kind == tslex::kNoToken)) {
      return lexText(kPlacement);
    }
    queue(kPlacement, token);
  }

  TSLEX_NOINLINE void lexText(Placement placement) { lexFrom(textCursor(), placement); }
  TSLEX_NOINLINE void lexCord(Placement placement) { lexFrom(CordCursor(*current), placement); }

  template <class Cursor>
  TSLEX_INLINE void lexFrom(const Cursor& cursor, Placement placement) {
    const auto step = tslex::nextStep(cursor, nesting, indent_stack);
    if (TSLEX_UNLIKELY(step.fault != tslex::Fault::None)) {
      tslex::dropin::throwError(source, step.error());
    }
    queue(placement, step);
    for (size_t i = 0; i < step.dedents; ++i) {
      next_tokens.push_back(next_tokens.back());
      next_tokens.back().kind = TK_DEDENT;
    }
  }

  template <class Cursor>
  TSLEX_INLINE void queue(Placement placement, const tslex::Lexeme<Cursor>& token) {
    const StringCordView::Iterator start = tslex::dropin::iteratorAt(cord(), token.start);
    if (placement == Placement::Append) {
      next_tokens.emplace_back(token.kind, source, start, token.end.offset());
    } else {
      Token& slot = next_tokens.front();
      // The slot hands its share of the source to its successor, so the count does not change.
      // A caller may have moved from cur() or assigned to it, and then the share is not ours.
      auto share = std::move(const_cast<std::shared_ptr<Source>&>(slot.range.source()));
      if (TSLEX_UNLIKELY(share != source)) {
        share = source;
      }
      slot.~Token();
      new (&slot) Token(token.kind, std::move(share), start, token.end.offset());
    }
    moveTo(token.end);
  }

  template <class Cursor>
  TSLEX_INLINE void moveTo(const Cursor& cursor) {
    *current = tslex::dropin::iteratorAt(cord(), cursor);
    pos = cursor.offset();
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
