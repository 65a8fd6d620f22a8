// The frontend's parsers against LibTorch's own.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

namespace tslex::support {

// Both give equal trees or schemas, or the same error at the same place. Each returns what is
// wrong, or an empty string. There is no verdict on a text that a deliberate difference touches,
// or on which PyTorch's parsers would exhaust the stack or the heap. Each entry point is tried, and
// with a `pieceSize` the frontend gets the text in pieces.
std::optional<std::string> checkParser(const std::string& text, std::size_t pieceSize = 0);
std::optional<std::string> checkSchemaParser(const std::string& text);

}  // namespace tslex::support
