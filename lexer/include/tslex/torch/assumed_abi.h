// In place of stock_abi.h, for a compiler with no #include_next to reach LibTorch's header by.
#pragma once

#include <torch/csrc/api/include/torch/version.h>

#include <cstddef>
#include <type_traits>

#include "../core/compiler.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {

using IndentWidth =
    std::conditional_t<(TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR < 205), int, std::size_t>;

}  // namespace tslex::TSLEX_RELEASE::detail::dropin
