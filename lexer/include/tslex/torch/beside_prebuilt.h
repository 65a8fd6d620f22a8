// The drop-in beside a prebuilt LibTorch. It refuses to compile unless the kinds and the object
// layout in LibTorch's own header are the ones that tslex shares with it.
#pragma once

#if !__has_include(<torch/csrc/jit/frontend/source_range.h>)
#error \
    "tslex::dropin needs LibTorch: call find_package(Torch), or put its folder in CMAKE_PREFIX_PATH"
#endif

#define TSLEX_BESIDE_PREBUILT

// clang-format off
#if defined(__has_include_next)
#include <torch/csrc/jit/frontend/tslex_stock_lexer.h>
#include "stock_abi.h"
#include "lexer.h"
#include "abi_check.h"
#else
#include "assumed_abi.h"
#include "kinds.h"
#include "lexer.h"
#endif
#include "undefine_macros.h"
// clang-format on
