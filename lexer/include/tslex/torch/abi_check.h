// Compares the drop-in with LibTorch's own header, which tslex_stock_lexer.h has included.
#pragma once

// offsetof is only conditionally supported on Lexer, which has a reference member.
#pragma GCC system_header

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <vector>

#define TSLEX_UNSUPPORTED(what) \
  "tslex does not support this LibTorch: " what ". Use a newer tslex, or LibTorch's own lexer."

namespace tslex::TSLEX_RELEASE::detail::dropin::abi_check {

using torch::jit::Lexer;
using torch::jit::Token;
using torch::jit::TslexStockLexer;
using torch::jit::TslexStockToken;

// The stock type with each of the stock lexer's own types replaced by ours.
template <class Type>
struct Ours : std::enable_if<true, Type> {};
template <>
struct Ours<std::vector<TslexStockToken>> : Ours<std::vector<Token>> {};
template <>
struct Ours<torch::jit::TslexStockParserData&> : Ours<torch::jit::SharedParserData&> {};

// The members are private, so each comparison is an argument of an explicit instantiation.
#define TSLEX_REQUIRE(name, message, ...)              \
  template <bool kHolds>                               \
  struct Check_##name {                                \
    static_assert(kHolds, TSLEX_UNSUPPORTED(message)); \
  };                                                   \
  extern template struct Check_##name<(__VA_ARGS__)>

#define TSLEX_SAME_TYPE(Class, member) \
  std::is_same_v<decltype(Class::member), Ours<decltype(TslexStock##Class::member)>::type>

#define TSLEX_SAME_MEMBER(Class, member)                                   \
  TSLEX_REQUIRE(member, #Class "::" #member " has another type or offset", \
                TSLEX_SAME_TYPE(Class, member) &&                          \
                    offsetof(Class, member) == offsetof(TslexStock##Class, member))

TSLEX_SAME_MEMBER(Token, kind);
TSLEX_SAME_MEMBER(Token, range);
TSLEX_SAME_MEMBER(Lexer, source);
TSLEX_SAME_MEMBER(Lexer, current);
TSLEX_SAME_MEMBER(Lexer, pos);
TSLEX_SAME_MEMBER(Lexer, nesting);
TSLEX_SAME_MEMBER(Lexer, indent_stack);
TSLEX_SAME_MEMBER(Lexer, next_tokens);

// That type is taken from LibTorch's class, so the comparison above cannot object to it.
static_assert(std::is_same_v<IndentWidth, int> || std::is_same_v<IndentWidth, std::size_t>,
              TSLEX_UNSUPPORTED("Lexer::indent_stack has another type"));

// A reference has no offset to ask for, but with equal sizes only the last place is left for it.
TSLEX_REQUIRE(shared, "Lexer::shared has another type", TSLEX_SAME_TYPE(Lexer, shared));
static_assert(sizeof(Lexer) == sizeof(TslexStockLexer),
              TSLEX_UNSUPPORTED("Lexer has another size"));
static_assert(sizeof(Token) == sizeof(TslexStockToken),
              TSLEX_UNSUPPORTED("Token has another size"));

// The tests compare the punctuation of releases before 2.8, whose list is not a constant.
template <const char* const* kStockPunctuation, class Pointer>
constexpr bool hasStockPunctuation() {
  if constexpr (std::is_const_v<Pointer>) {
    const std::string_view stock = *kStockPunctuation;
    return stock.find_first_not_of(kPunctuation) == std::string_view::npos &&
           kPunctuation.find_first_not_of(stock) == std::string_view::npos;
  }
  return true;
}

// Each table as one string, which the compiler compares far faster than row by row.
#define TSLEX_ROW(kind, name, spelling) #kind "\n" name "\n" spelling "\n"
inline constexpr const char* kStockTable = TC_FORALL_TOKEN_KINDS(TSLEX_ROW);
#pragma push_macro("TC_FORALL_TOKEN_KINDS")
#undef TC_FORALL_TOKEN_KINDS
#include "../core/token_table.h"
inline constexpr const char* kOurTable = TC_FORALL_TOKEN_KINDS(TSLEX_ROW);
#undef TC_FORALL_TOKEN_KINDS
#pragma pop_macro("TC_FORALL_TOKEN_KINDS")
#undef TSLEX_ROW

inline constexpr bool kHasStockKinds =
    __builtin_strcmp(kStockTable, kOurTable) == 0 && int{torch::jit::TK_EOF} == TK_EOF;

using torch::jit::valid_single_char_tokens;
static_assert(
    kHasStockKinds &&
        hasStockPunctuation<&valid_single_char_tokens, decltype(valid_single_char_tokens)>(),
    TSLEX_UNSUPPORTED("its token kinds differ"));

}  // namespace tslex::TSLEX_RELEASE::detail::dropin::abi_check

#undef TSLEX_REQUIRE
#undef TSLEX_SAME_MEMBER
#undef TSLEX_SAME_TYPE
#undef TSLEX_UNSUPPORTED
