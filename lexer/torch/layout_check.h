// Compares the drop-in with LibTorch's own header, which the including file has put in
// torch::jit::tslex_stock with its members public and its TC_FORALL_TOKEN_KINDS in force.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>
#include <vector>

#define TSLEX_UNSUPPORTED(what) \
  "tslex does not support this LibTorch: " what ". Use a newer tslex, or LibTorch's own lexer."

namespace tslex::dropin {

struct LayoutCheck {
  using Lexer = torch::jit::Lexer;
  using Token = torch::jit::Token;
  using StockLexer = torch::jit::tslex_stock::Lexer;
  using StockToken = torch::jit::tslex_stock::Token;

  static constexpr KindInfo kStockKinds[] = {
#define TSLEX_ROW(kind, name, spelling) {torch::jit::tslex_stock::kind, name, spelling},
      TC_FORALL_TOKEN_KINDS(TSLEX_ROW)
#undef TSLEX_ROW
  };

  // The stock type with each of the stock lexer's own types replaced by ours.
  template <class Type>
  static Type* asOurs(Type*);
  static std::vector<Token>* asOurs(std::vector<StockToken>*);

#define TSLEX_SAME_MEMBER(Ours, Stock, member)                                             \
  static_assert(offsetof(Ours, member) == offsetof(Stock, member) &&                       \
                    std::is_same_v<decltype(Ours::member),                                 \
                                   std::remove_pointer_t<decltype(asOurs(                  \
                                       static_cast<decltype(Stock::member)*>(nullptr)))>>, \
                TSLEX_UNSUPPORTED(#Ours "::" #member " has another type or offset"))

  TSLEX_SAME_MEMBER(Token, StockToken, kind);
  TSLEX_SAME_MEMBER(Token, StockToken, range);
  TSLEX_SAME_MEMBER(Lexer, StockLexer, source);
  TSLEX_SAME_MEMBER(Lexer, StockLexer, current);
  TSLEX_SAME_MEMBER(Lexer, StockLexer, pos);
  TSLEX_SAME_MEMBER(Lexer, StockLexer, nesting);
  TSLEX_SAME_MEMBER(Lexer, StockLexer, indent_stack);
  TSLEX_SAME_MEMBER(Lexer, StockLexer, next_tokens);
#undef TSLEX_SAME_MEMBER

  // A reference has no offset to ask for, but with equal sizes only the last place is left for it.
  static_assert(
      std::is_same_v<decltype(StockLexer::shared), torch::jit::tslex_stock::SharedParserData&>,
      TSLEX_UNSUPPORTED("Lexer::shared has another type"));
  static_assert(sizeof(Lexer) == sizeof(StockLexer), TSLEX_UNSUPPORTED("Lexer has another size"));
  static_assert(sizeof(Token) == sizeof(StockToken), TSLEX_UNSUPPORTED("Token has another size"));
};

constexpr bool hasStockKinds() {
  bool same = std::size(kKinds) == std::size(LayoutCheck::kStockKinds);
  for (std::size_t i = 0; same && i < std::size(kKinds); ++i) {
    const KindInfo& stock = LayoutCheck::kStockKinds[i];
    same = stock.kind == kKinds[i].kind && stock.name == kKinds[i].name &&
           stock.spelling == kKinds[i].spelling;
  }
#if !TSLEX_LIBTORCH_BEFORE(2, 8)  // Earlier ones have the same list, but not as a constant.
  const std::string_view punctuation = torch::jit::valid_single_char_tokens;
  same = same && punctuation.find_first_not_of(kPunctuation) == std::string_view::npos &&
         kPunctuation.find_first_not_of(punctuation) == std::string_view::npos;
#endif
  return same;
}

static_assert(hasStockKinds(), TSLEX_UNSUPPORTED("its token kinds differ"));

}  // namespace tslex::dropin

#undef TSLEX_UNSUPPORTED
