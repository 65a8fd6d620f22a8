// torch::jit's lexer header. With TSLEX_USE_STOCK it is PyTorch's, under names that let both
// lexers live in one program.
#pragma once

#ifdef TSLEX_USE_STOCK
#define Lexer StockLexer
#define Token StockToken
#endif

#include <torch/csrc/jit/frontend/lexer.h>

#if defined(TSLEX_USE_STOCK) == defined(TSLEX_DROPIN)
#error "the include path leads to the wrong lexer"
#endif

namespace tslex::support {
using EitherLexer = torch::jit::Lexer;
using EitherToken = torch::jit::Token;
}  // namespace tslex::support

#undef Lexer
#undef Token
