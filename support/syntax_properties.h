// tslex::syntax against the installed LibTorch's parsers.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "generator.h"

namespace tslex::support {

struct Verdicts {
  std::size_t accepted = 0;
  std::size_t refused = 0;
  std::size_t untried = 0;  // The two lexers differ on the text, or it nests too deeply.
};

// Both take the text, or both refuse it at one place. Returns what is wrong, or an empty string.
std::string checkSyntax(std::string_view text, Verdicts& verdicts);

// Whether LibTorch's schema parser could exhaust or corrupt the heap on it.
bool endangersLibTorch(std::string_view schema);

// As checkSyntax, for a schema. PyTorch also refuses types and defaults, so only what it takes is
// judged.
std::string checkSchemaSyntax(std::string_view text, Verdicts& verdicts);

// Functions and classes that use the whole grammar, with up to two tokens changed.
std::string generateScript(Generator& generator);

// Likewise, an expression and a schema.
std::string generateExpression(Generator& generator);
std::string generateSchema(Generator& generator);

}  // namespace tslex::support
