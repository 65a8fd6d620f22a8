// PyTorch's lexer and the drop-in as lexers that the checker can call.
#pragma once

#include "reference/outcome.h"

#include <exception>
#include <string_view>

#include "driver.h"

namespace tslex::support {

// Whether it has exactly the type that this release's lexer throws, and shows a place.
bool isLexersError(const std::exception& error);

// Drains a lexer. Any other exception escapes.
reference::Outcome drain(const Driver& driver, const SourcePtr& source);

// On an unterminated buffer.
reference::Outcome lexWithDropIn(std::string_view text);

// On a copied source.
reference::Outcome lexWithStock(std::string_view text);

// Before LibTorch 2.8, PyTorch's lexer says 0 for the end of a source that ends in a number or a
// string. This puts the true offset in its place there, and does nothing on later releases.
reference::Token withTrueEnd(reference::Token token, std::string_view text);

}  // namespace tslex::support
