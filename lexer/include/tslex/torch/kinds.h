// torch::jit's token kinds, for builds that do not take them from LibTorch's own header.
#pragma once

#include <torch/csrc/Export.h>

#include <string>

#include "../core/token_kinds.h"
#include "../core/token_table.h"

namespace torch::jit {

enum TokenKind {
  TK_DUMMY_START = tslex::TK_DUMMY_START,
#define TSLEX_ENUMERATOR(kind, name, spelling) kind,
  TC_FORALL_TOKEN_KINDS(TSLEX_ENUMERATOR)
#undef TSLEX_ENUMERATOR
};

// Defined in PyTorch's lexer.cpp.
TORCH_API std::string kindToString(int kind);
TORCH_API int stringToKind(const std::string& str);

}  // namespace torch::jit
