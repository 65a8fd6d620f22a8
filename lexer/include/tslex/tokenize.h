// Tokenizes a whole text at once, with no LibTorch. Link tslex::bulk.
#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "core/cause.h"
#include "core/compiler.h"
#include "core/place.h"
#include "core/token_kinds.h"
#include "core/token_list.h"

namespace tslex::TSLEX_RELEASE {

// Replaces the list's content with the tokens that the drop-in gives, up to and including TK_EOF,
// or with those before the error. Threads may call it at once, each with its own list.
//
// It uses the widest kernel, or the one that the variable TSLEX_KERNEL names.
PlacedError tokenize(std::string_view text, TokenList& out);

// The tokenizer as compiled for one instruction set. All give the same result.
struct Kernel {
  std::string_view name;
  PlacedError (*tokenize)(std::string_view text, TokenList& out);
};

// Those of avx512, avx2, neon and portable that this machine can run, the widest first.
const std::vector<Kernel>& kernels();

inline PlacedError tokenize(std::string_view text, TokenList& out, const Kernel& kernel) {
  return kernel.tokenize(text, out);
}

}  // namespace tslex::TSLEX_RELEASE
