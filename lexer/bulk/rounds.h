// A kernel's vector code and the core's scalar scanner take turns on a text.
#pragma once

#include <tslex/core/tokens.h>
#include <tslex/tokenize.h>

#include "writer.h"

namespace tslex::TSLEX_RELEASE::detail::bulk {

// Lexes as much as suits vector code, and returns a position that scalar code should then pass.
using Round = std::size_t (*)(std::string_view text, Progress& progress, Writer& out);

PlacedError runRounds(Round round, std::string_view text, TokenList& out);

}  // namespace tslex::TSLEX_RELEASE::detail::bulk
