// The baseline for tslex::tokenize: a generated automaton that fills the same list.
#pragma once

#include <tslex/tokenize.h>

#include <string>

namespace tslex::bench {

// Returns false on an error. Unlike tokenize(), it relies on the string's terminator.
bool tokenizeWithRe2c(const std::string& text, TokenList& out);

}  // namespace tslex::bench
