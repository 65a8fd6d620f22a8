// Builds PyTorch's schemas from tslex's grammar.
#pragma once

#include <exception>
#include <string_view>

#include "schema_interface.h"

namespace tslex::frontend {

// Thrown for a faulty text, and for one with a type that is opaque just now, with the shorthand
// `Tensor!`, or with a reserved overload name.
struct LeftToLibTorch : std::exception {};

// These also throw what FunctionSchema's own constructor does.
c10::FunctionSchema buildSchema(std::string_view text, bool allowTypevars);
c10::OperatorName buildName(std::string_view text);
Declaration buildSchemaOrName(std::string_view text, bool allowTypevars);

}  // namespace tslex::frontend
