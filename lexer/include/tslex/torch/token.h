// torch::jit's Token and SharedParserData.
#pragma once

#include <torch/csrc/Export.h>
#include <torch/csrc/jit/frontend/source_range.h>

#include <string>
#include <string_view>
#include <utility>

#include "../core/compiler.h"
#include "../core/scanner.h"
#include "cord_cursor.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {
struct InPlace {};
}  // namespace tslex::TSLEX_RELEASE::detail::dropin

namespace torch::jit {

// PyTorch's lexer.cpp defines everything that this file only declares.
struct TORCH_API SharedParserData {
  TSLEX_OWN_SYMBOL SharedParserData() = default;

  // Scans one lexeme from `pos`, with no regard to indentation. False means bad input at `start`.
  TSLEX_OWN_SYMBOL bool match(StringCordView::Iterator pos, bool continuation,
                              bool whitespace_token, int* kind, StringCordView::Iterator* start,
                              StringCordView::Iterator* end) {
    tslex::detail::dropin::CordReader reader(pos);
    const tslex::detail::dropin::CordCursor cursor{&reader, reader.originOffset()};
    const auto lexeme = scan(cursor, continuation, whitespace_token);
    *kind = lexeme.kind;
    *start = reader.iteratorAt(lexeme.start.position);
    *end = reader.iteratorAt(lexeme.end.position);
    return lexeme.fault == tslex::Fault::None;
  }

  bool isUnary(int kind, int* prec);
  bool isBinary(int kind, int* prec);

  TSLEX_OWN_SYMBOL bool isRightAssociative(int kind) {
    return kind == '?' || kind == TK_POW || kind == TK_IF;
  }

 private:
  // Prebuilt LibTorch keeps its trie here.
  [[maybe_unused]] void* reserved_ = nullptr;
};

TORCH_API SharedParserData& sharedParserData();

struct Token {
  int kind;
  SourceRange range;

  TSLEX_OWN_SYMBOL Token(int token_kind, SourceRange token_range)
      : kind(token_kind), range(std::move(token_range)) {}

  // Builds the range in place, which spares a move of 72 bytes.
  Token(tslex::detail::dropin::InPlace /*tag*/, const std::shared_ptr<Source>& source)
      : kind(tslex::detail::kNoToken) {
    tslex::detail::dropin::attach(range, source);
  }

  TSLEX_OWN_SYMBOL std::string text() const {
    const std::string_view view = text_view();
    return view.size() == range.size()
               ? std::string(view)
               : tslex::detail::dropin::copyText(range.source()->text_str(), range.start(),
                                                 range.size());
  }

  // Stops at the end of a piece, where the source has several.
  TSLEX_OWN_SYMBOL std::string_view text_view() const {
    return tslex::detail::dropin::standardView(range.token_text());
  }

  TSLEX_OWN_SYMBOL std::string kindString() const { return kindToString(kind); }
};

}  // namespace torch::jit
