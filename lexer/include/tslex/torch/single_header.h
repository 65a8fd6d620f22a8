// What ./dev header expands into one file for a PyTorch source tree.
#pragma once

// clang-format off
#include "kinds.h"
#include "lexer.h"
#include "undefine_macros.h"
// clang-format on
