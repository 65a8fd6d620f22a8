// Everything that differs between the LibTorch releases from 1.13 on.
#pragma once

#include <cstddef>
#include <string_view>

// A PyTorch source tree may lack this generated header. There all code is built against ours, so
// the newest answers are right.
#if __has_include(<torch/csrc/api/include/torch/version.h>)
#include <torch/csrc/api/include/torch/version.h>
#define TSLEX_LIBTORCH_BEFORE(major, minor) \
  (TORCH_VERSION_MAJOR * 1000 + TORCH_VERSION_MINOR < (major)*1000 + (minor))
#else
#define TSLEX_LIBTORCH_BEFORE(major, minor) 0
#endif

namespace tslex::dropin {

// The element of Lexer's indent stack.
#if TSLEX_LIBTORCH_BEFORE(2, 5)
using IndentWidth = int;
#else
using IndentWidth = std::size_t;
#endif

// Before 2.8 an iterator that jumps to the end of a source reports position 0 there, and one
// into a single piece has to leave that piece to be at the end.
#define TSLEX_HAS_OLD_ITERATOR TSLEX_LIBTORCH_BEFORE(2, 8)

// Before 2.6 LibTorch has a string view of its own.
template <class View>
constexpr std::string_view standardView(View view) {
  return {view.data(), view.size()};
}

}  // namespace tslex::dropin
