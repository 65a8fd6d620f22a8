// Builds PyTorch's schemas from tslex's grammar.
#pragma once

#include <optional>
#include <string_view>

#include "schema_interface.h"

namespace tslex::frontend {

// nullopt leaves the text to LibTorch: it is faulty, or has a type that is opaque just now, the
// shorthand `Tensor!`, or a reserved overload name. Throws what FunctionSchema's constructor does.
std::optional<NameOrSchema> build(std::string_view text, bool allowTypevars);

}  // namespace tslex::frontend
