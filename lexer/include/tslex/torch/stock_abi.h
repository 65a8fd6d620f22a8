// The one part of Lexer's layout that differs between releases, read from LibTorch's own class.
#pragma once

#include <type_traits>
#include <utility>

#include "../core/compiler.h"
#include "private_members.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {

struct StockIndents {
  friend constexpr auto memberOf(StockIndents);
};
extern template struct Expose<StockIndents, &torch::jit::TslexStockLexer::indent_stack>;

// An int before LibTorch 2.5.
using IndentWidth = std::remove_reference_t<decltype(std::declval<torch::jit::TslexStockLexer&>().*
                                                     memberOf(StockIndents()))>::value_type;

}  // namespace tslex::TSLEX_RELEASE::detail::dropin
