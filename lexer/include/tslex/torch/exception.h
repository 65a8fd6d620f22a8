// The type that PyTorch's own lexer throws.
#pragma once

#include <c10/util/Exception.h>
#if __has_include(<torch/headeronly/version.h>)
#include <torch/headeronly/version.h>
#endif

#include <stdexcept>
#include <string>

#include "../core/compiler.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {

#if defined(TORCH_VERSION_MAJOR) && TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR >= 215
using Exception = c10::Error;
TSLEX_INLINE Exception exceptionSaying(const std::string& message) {
  return {c10::SourceLocation{__func__, __FILE__, __LINE__}, message};
}
#else
using Exception = std::runtime_error;
TSLEX_INLINE Exception exceptionSaying(const std::string& message) {
  return Exception(message);
}
#endif

}  // namespace tslex::TSLEX_RELEASE::detail::dropin
