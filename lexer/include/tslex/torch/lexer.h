// torch::jit::Lexer on the tslex scanner.
//
// Prebuilt LibTorch has PyTorch's own lexer inlined, and the two take turns on one object. So the
// data members and their invariants are exactly PyTorch's.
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
#include "../core/compiler.h"
#include "../core/indentation.h"
#include "cord_cursor.h"
#include "errors.h"
#include "in_place.h"
#include "token.h"

// Lets a program confirm that it got this header.
#define TSLEX_DROPIN 1

namespace torch::jit {

struct Lexer {
  TSLEX_OWN_SYMBOL TSLEX_NOINLINE explicit Lexer(std::shared_ptr<Source> text)
      : source(std::move(text)), shared(sharedParserData()) {
    TORCH_INTERNAL_ASSERT(source, "a Lexer needs a Source");
#ifdef TSLEX_BESIDE_PREBUILT
    if constexpr (sizeof(IndentWidth) < sizeof(size_t)) {
      TORCH_CHECK(source->size() <= size_t{std::numeric_limits<IndentWidth>::max()},
                  "a source of 2 GiB or more needs LibTorch 2.5 or later");
    }
#endif
    current = std::make_unique<StringCordView::Iterator>(&cord());
    const bool hasNoGap = cord().size() != 0 && tslex::detail::opensWithWord(firstPiece());
    indent_stack = std::vector<IndentWidth>(1, hasNoGap ? 0 : skipFirstGap());
    queueOneMore();
  }

  // Out of line only to keep users' code small.
  TSLEX_OWN_SYMBOL TSLEX_NOINLINE ~Lexer() = default;
  TSLEX_OWN_SYMBOL Lexer(Lexer&&) = default;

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
      expectedKind(kind);
    }
    return next();
  }

  // The reference is valid until the next call that advances or looks ahead.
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
    throw tslex::detail::dropin::exceptionAt(token.range, {what});
  }
  [[noreturn]] TSLEX_OWN_SYMBOL void expected(const std::string& what) {
    expected(what, cur());
  }
  [[noreturn]] TSLEX_OWN_SYMBOL void expected(const std::string& what, const Token& token) {
    throw tslex::detail::dropin::exceptionAt(
        token.range, {"expected ", what, " but found '", token.kindString(), "' here"});
  }

 private:
  using CordCursor = tslex::detail::dropin::CordCursor;
  using CordReader = tslex::detail::dropin::CordReader;
  using TextCursor = tslex::detail::TextCursor;
#ifdef TSLEX_BESIDE_PREBUILT
  using IndentWidth = tslex::detail::dropin::IndentWidth;
#else
  using IndentWidth = size_t;
#endif

  TSLEX_OWN_SYMBOL TSLEX_INLINE const StringCordView& cord() const {
    return source->text_str();
  }
  TSLEX_OWN_SYMBOL TSLEX_INLINE bool isContiguous() const {
    return tslex::detail::dropin::isContiguous(cord(), *current, pos);
  }
  TSLEX_OWN_SYMBOL TSLEX_INLINE std::string_view firstPiece() const {
    return tslex::detail::dropin::standardView(cord().piece(0));
  }

  [[noreturn]] TSLEX_OWN_SYMBOL TSLEX_COLD void expectedKind(int kind) {
    expected(kindToString(kind));
  }

  // Returns the indentation of the first line.
  TSLEX_OWN_SYMBOL TSLEX_COLD IndentWidth skipFirstGap() {
    CordReader reader(*current);
    const auto first = checked(tslex::detail::scanFirstIndentation(CordCursor{&reader, 0}));
    moveTo(first.end);
    return static_cast<IndentWidth>(first.size());
  }

  TSLEX_OWN_SYMBOL TSLEX_INLINE void advance() {
    if (TSLEX_LIKELY(next_tokens.size() == 1)) {
      lexInto(next_tokens.front());
    } else {
      dropFront();
    }
  }

  TSLEX_OWN_SYMBOL TSLEX_NOINLINE void dropFront() {
    for (Token* token = &next_tokens.front(); token != &next_tokens.back(); ++token) {
      token->kind = token[1].kind;
      tslex::detail::dropin::takeOver(token->range, token[1].range);
    }
    next_tokens.pop_back();
  }

  TSLEX_OWN_SYMBOL TSLEX_NOINLINE void growQueue() {
    // Room for a lookahead and a few DEDENTs, so that most sources allocate the queue once.
    next_tokens.reserve(2 * (next_tokens.size() + indent_stack.size() + 1));
  }

  TSLEX_OWN_SYMBOL TSLEX_NOINLINE Token& appendSlot() {
    if (next_tokens.size() == next_tokens.capacity()) {
      growQueue();
    }
    // Lets the compiler drop emplace_back's reallocation path, which keeps users' code small.
    [[maybe_unused]] const bool hasRoom = next_tokens.size() != next_tokens.capacity();
    TSLEX_ASSUME(hasRoom);
    return next_tokens.emplace_back(tslex::detail::dropin::InPlace(), source);
  }

  // Queues one more token, or throws and changes nothing.
  TSLEX_OWN_SYMBOL TSLEX_NOINLINE void queueOneMore() {
    Token& slot = appendSlot();
    try {
      lexInto(slot);
    } catch (...) {
      next_tokens.pop_back();
      throw;
    }
  }

  // Overwrites the last token in the queue with the next one in the source, or throws and changes
  // nothing. The token already holds a shared_ptr to this Source, so no reference count changes.
  // The rarer cases are functions of their own, which keeps this one free of a stack frame.
  TSLEX_OWN_SYMBOL TSLEX_NOINLINE void lexInto(Token& slot) {
    // A caller may have moved from cur() or assigned to it, and then its Source is not ours.
    if (TSLEX_UNLIKELY(!isContiguous() || slot.range.source() != source)) {
      return lexFromCord(slot);
    }
    const std::string_view text = firstPiece();
    const auto accept = [&](int kind, size_t start, size_t end) {
      store(slot, text, kind, start, end);
    };
    if (TSLEX_UNLIKELY(!tslex::detail::hasWindow(text, pos))) {
      return lexNearEnd(slot);
    }
    if (TSLEX_UNLIKELY(!tslex::detail::takeCommonTokenInWindow(text, pos, nesting, accept))) {
      lexRare(slot);
    }
  }

  TSLEX_OWN_SYMBOL TSLEX_NOINLINE void lexNearEnd(Token& slot) {
    const std::string_view text = firstPiece();
    if (tslex::detail::isAtPlainEnd({text, pos}, indent_stack)) {
      return store(slot, text, TK_EOF, pos, pos);
    }
    const tslex::detail::CommonToken token = tslex::detail::findCommonToken(text, pos, nesting);
    if (token.kind == tslex::detail::kNoToken) {
      return lexRare(slot);
    }
    store(slot, text, token.kind, pos + token.spaces, token.end);
  }

  TSLEX_OWN_SYMBOL TSLEX_NOINLINE void lexRare(Token& slot) {
    if (TSLEX_UNLIKELY(!hasRoomForDedents())) {
      return growQueueAndLex();
    }
    const std::string_view text = firstPiece();
    const auto step =
        checked(tslex::detail::nextStep(TextCursor{text, pos}, nesting, indent_stack));
    store(slot, text, step.kind, step.start.position, step.end.position);
    if (TSLEX_UNLIKELY(step.dedents != 0)) {
      queueDedents(step.dedents);
    }
  }

  // The fast path for a common token inside one piece of a cord.
  TSLEX_OWN_SYMBOL TSLEX_NOINLINE void lexFromCord(Token& slot) {
    using namespace tslex::detail::dropin;
    PieceIterator* const at = asPieceIterator(*current);
    if (at == nullptr || !at->has_next() || slot.range.source() != source) {
      return lexAnything(slot);
    }
    const std::string_view piece = standardView(cord().piece(privateMember<IteratorPiece>(*at)));
    size_t& offset = privateMember<IteratorOffset>(*at);
    size_t depth = nesting;
    const tslex::detail::CommonToken token = tslex::detail::findCommonToken(piece, offset, depth);
    // A token that reaches the end of its piece may go on in the next.
    if (token.kind == tslex::detail::kNoToken || token.end == piece.size()) {
      return lexAnything(slot);
    }
    const size_t end = pos + (token.end - offset);
    slot.kind = token.kind;
    setRange(slot.range, *current, pos + token.spaces, end);
    privateMember<IteratorOffset>(*asPieceIterator(privateMember<RangeIterator>(slot.range))) =
        offset + token.spaces;
    offset = token.end;
    pos = end;
    nesting = depth;
  }

  // The slow path, which handles any source and any slot.
  // NOLINTNEXTLINE(misc-no-recursion): once, after the queue has grown.
  TSLEX_OWN_SYMBOL TSLEX_COLD void lexAnything(Token& slot) {
    if (!hasRoomForDedents()) {
      return growQueueAndLex();
    }
    CordReader reader(*current);
    const CordCursor cursor{&reader, reader.originOffset()};
    const auto step = checked(tslex::detail::nextStep(cursor, nesting, indent_stack));
    tslex::detail::dropin::privateMember<tslex::detail::dropin::RangeSource>(slot.range) = source;
    slot.kind = step.kind;
    tslex::detail::dropin::setRange(slot.range, reader.iteratorAt(step.start.position),
                                    step.start.position, step.end.position);
    moveTo(step.end);
    queueDedents(step.dedents);
  }

  // A line can close every block. Making room first leaves nothing to fail once the state changes.
  TSLEX_OWN_SYMBOL TSLEX_INLINE bool hasRoomForDedents() const {
    return next_tokens.size() + indent_stack.size() <= next_tokens.capacity() + 1;
  }
  TSLEX_OWN_SYMBOL TSLEX_COLD void growQueueAndLex() {  // NOLINT(misc-no-recursion)
    growQueue();
    lexAnything(next_tokens.back());
  }

  template <class Lexeme>
  TSLEX_OWN_SYMBOL TSLEX_INLINE Lexeme checked(Lexeme lexeme) const {
    if (TSLEX_UNLIKELY(lexeme.fault != tslex::Fault::None)) {
      refuse(lexeme.error());
    }
    return lexeme;
  }

  [[noreturn]] TSLEX_OWN_SYMBOL TSLEX_COLD void refuse(tslex::Error error) const {
    throw tslex::detail::dropin::exceptionFor(source, error);
  }

  TSLEX_OWN_SYMBOL TSLEX_NOINLINE void queueDedents(size_t count) {
    for (; count > 0; --count) {
      Token& dedent = appendSlot();
      dedent.kind = TK_DEDENT;
      tslex::detail::dropin::copyPosition(dedent.range, next_tokens[next_tokens.size() - 2].range);
    }
  }

  TSLEX_OWN_SYMBOL TSLEX_INLINE void store(Token& slot, std::string_view text, int kind,
                                           size_t start, size_t end) {
    tslex::detail::dropin::setRange(slot.range, cord(), text, start, end);
    moveTo(TextCursor{text, end});
    slot.kind = kind;
  }

  TSLEX_OWN_SYMBOL TSLEX_INLINE void moveTo(const TextCursor& cursor) {
    tslex::detail::dropin::seek(*current, cord(), cursor.text, cursor.position);
    pos = cursor.position;
  }

  TSLEX_OWN_SYMBOL TSLEX_INLINE void moveTo(const CordCursor& cursor) {
    *current = cursor.reader->iteratorAt(cursor.position);
    pos = cursor.position;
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
