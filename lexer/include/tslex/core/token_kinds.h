// The kinds of token, and their names.
#pragma once

#include <cstddef>
#include <string_view>

#include "compiler.h"

// The table has the name that PyTorch gives it, and PyTorch's own may already be defined.
#pragma push_macro("TC_FORALL_TOKEN_KINDS")
#undef TC_FORALL_TOKEN_KINDS
#include "token_table.h"

namespace tslex::TSLEX_RELEASE {

enum TokenKind : int {
  TK_DUMMY_START = 256,
#define TSLEX_ENUMERATOR(kind, name, spelling) kind,
  TC_FORALL_TOKEN_KINDS(TSLEX_ENUMERATOR)
#undef TSLEX_ENUMERATOR
};

namespace detail {

// Each of these is a token by itself, and its kind is its own byte value.
inline constexpr std::string_view kPunctuation = "!%&()*+,-./:<=>?@[]^{|}~";

struct KindInfo {
  int kind;
  std::string_view name;
  std::string_view spelling;
};

inline constexpr KindInfo kKinds[] = {
#define TSLEX_ROW(kind, name, spelling) \
  {kind, {name, sizeof(name) - 1}, {spelling, sizeof(spelling) - 1}},
    TC_FORALL_TOKEN_KINDS(TSLEX_ROW)
#undef TSLEX_ROW
};

// `kind` must be an enumerator above TK_DUMMY_START.
constexpr const KindInfo& kindInfo(int kind) {
  return kKinds[kind - TK_DUMMY_START - 1];
}

// One spelling as a constant, so that using it does not link the whole table into a program.
template <int kKind>
inline constexpr std::string_view kSpelling = kindInfo(kKind).spelling;

}  // namespace detail

// The name that torch::jit::kindToString gives to a token's kind, which must be punctuation or an
// enumerator above TK_DUMMY_START.
constexpr std::string_view kindName(int kind) {
  using detail::kPunctuation;
  return kind > TK_DUMMY_START ? detail::kindInfo(kind).name
                               : kPunctuation.substr(kPunctuation.find(static_cast<char>(kind)), 1);
}

}  // namespace tslex::TSLEX_RELEASE

#pragma pop_macro("TC_FORALL_TOKEN_KINDS")
