// Stands ahead of LibTorch's header of this name, and refuses to compile unless that header's
// kinds and layout are the ones that tslex shares with prebuilt LibTorch.
#pragma once

#include "../../../../../lexer.h"

#if defined(__has_include_next)
// #include_next is an extension, and -Wpedantic has no finer switch.
#pragma GCC system_header
#if __has_include_next(<torch/csrc/jit/frontend/lexer.h>)

// LibTorch's lexer is read into a namespace of its own, only to be measured. All that it includes
// is included by now, so the two macros touch nothing else.
namespace torch::jit::tslex_stock {
using torch::jit::strtod_c;
}
#pragma push_macro("TC_FORALL_TOKEN_KINDS")
#undef TC_FORALL_TOKEN_KINDS
#define jit jit::tslex_stock
#define private public
#include_next <torch/csrc/jit/frontend/lexer.h>
#undef private
#undef jit

#include "../../../../../layout_check.h"
#pragma pop_macro("TC_FORALL_TOKEN_KINDS")

#endif
#endif
