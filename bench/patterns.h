// The ways in which callers use a lexer. patterns.cpp is compiled twice with the same flags,
// against PyTorch's header and against ours.
#pragma once

#include <cstddef>
#include <vector>

#include "support/driver.h"

namespace tslex::bench {

// Builds a Lexer on each source, reads it to the end, and returns the number of tokens.
using Pattern = std::size_t (*)(const std::vector<support::SourcePtr>& sources);

struct Patterns {
  Pattern drain;  // next() alone.
  Pattern parse;  // A parser's mix of calls.
};

extern const Patterns kStockPatterns;
extern const Patterns kTslexPatterns;

}  // namespace tslex::bench
