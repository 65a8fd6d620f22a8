// Stands ahead of LibTorch's header of this name, and refuses to compile unless that header's
// kinds and layout are the ones that tslex shares with prebuilt LibTorch.
#pragma once

#define TSLEX_BESIDE_PREBUILT

// clang-format off
#if defined(__has_include_next)
#include <torch/csrc/jit/frontend/tslex_stock_lexer.h>
#include "../../../../../stock_layout.h"
#include "../../../../../lexer.h"
#include "../../../../../layout_check.h"
#else
#include "../../../../../assumed_layout.h"
#include "../../../../../kinds.h"
#include "../../../../../lexer.h"
#endif
#include "../../../../../undefine_macros.h"
// clang-format on
