// The core as a lexer that the checker can call.
#pragma once

#include <tslex/core/place.h>
#include "reference/outcome.h"

#include <string_view>

namespace tslex::support {

// Lexes a copy of the text in an exact-size buffer.
reference::Outcome lexWithCore(std::string_view text);

reference::Failure failureOf(std::string_view text, const Error& error, const Place& place);

}  // namespace tslex::support
