// PyTorch's parsers on the drop-in against the prebuilt ones.
#pragma once

#include <optional>
#include <string>

namespace tslex::support {

// Both give equal trees or schemas, or the same error at the same place. Each returns what is
// wrong, or an empty string. There is no verdict on a text that a deliberate difference touches,
// or on which PyTorch's parsers would exhaust the stack or the heap.
std::optional<std::string> checkParser(const std::string& text);
std::optional<std::string> checkSchemaParser(const std::string& text);

}  // namespace tslex::support
