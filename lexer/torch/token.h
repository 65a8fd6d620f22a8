// torch::jit's token kinds, Token and SharedParserData.
#pragma once

#include <torch/csrc/Export.h>
#include <torch/csrc/jit/frontend/source_range.h>

#include <string>
#include <string_view>
#include <utility>

#include "../core/scanner.h"
#include "cord_cursor.h"

// Gives a member function a symbol that PyTorch's function of that name does not have. Otherwise
// a linker or loader could keep one weak definition for both lexers.
#if defined(__GNUC__)
#define TSLEX_OWN_SYMBOL [[gnu::abi_tag("tslex")]]
#else
#define TSLEX_OWN_SYMBOL
#endif

#define TC_FORALL_TOKEN_KINDS(X) TSLEX_TOKEN_KINDS(X)

namespace torch::jit {

enum TokenKind {
  TK_DUMMY_START = tslex::TK_DUMMY_START,
#define TSLEX_ENUMERATOR(kind, name, spelling) kind,
  TC_FORALL_TOKEN_KINDS(TSLEX_ENUMERATOR)
#undef TSLEX_ENUMERATOR
};

// PyTorch's lexer.cpp defines everything that this file only declares.
TORCH_API std::string kindToString(int kind);
TORCH_API int stringToKind(const std::string& str);

struct TORCH_API SharedParserData {
  TSLEX_OWN_SYMBOL SharedParserData() = default;

  // Scans one lexeme from `pos`, with no regard to indentation. False means bad input at `start`.
  TSLEX_OWN_SYMBOL bool match(StringCordView::Iterator pos, bool continuation,
                              bool whitespace_token, int* kind, StringCordView::Iterator* start,
                              StringCordView::Iterator* end) {
    const auto lexeme = tslex::scan(tslex::dropin::CordCursor(pos), continuation, whitespace_token);
    *kind = lexeme.kind;
    *start = lexeme.start.iterator();
    *end = lexeme.end.iterator();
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
  TSLEX_INLINE Token(int token_kind, std::shared_ptr<Source> source,
                     const StringCordView::Iterator& start, size_t end)
      : kind(token_kind), range(std::move(source), start, end) {}

  TSLEX_OWN_SYMBOL std::string text() const {
    const std::string_view view = text_view();
    return view.size() == range.size()
               ? std::string(view)
               : tslex::dropin::copyText(range.source()->text_str(), range.start(), range.size());
  }

  // Stops at the end of a piece, where the source has several.
  TSLEX_OWN_SYMBOL std::string_view text_view() const {
    return tslex::dropin::standardView(range.token_text());
  }

  TSLEX_OWN_SYMBOL std::string kindString() const { return kindToString(kind); }
};

}  // namespace torch::jit
