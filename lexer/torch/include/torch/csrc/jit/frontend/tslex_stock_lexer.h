// LibTorch's own lexer header. It supplies the token kinds, and its classes are only measured.
#pragma once

// #include_next is an extension, and -Wpedantic has no finer switch.
#pragma GCC system_header

// Only the four names that tslex defines anew are changed. None is a keyword or is used by the
// standard library, so the header can include what it likes.
#define Lexer TslexStockLexer
#define Token TslexStockToken
#define SharedParserData TslexStockParserData
#define sharedParserData tslexStockParserData
#include_next <torch/csrc/jit/frontend/lexer.h>
#undef Lexer
#undef Token
#undef SharedParserData
#undef sharedParserData
