// Builds PyTorch's schemas from tslex's grammar.
#pragma once

#include <string_view>

#include "schema_interface.h"

namespace tslex::frontend {

// Each throws on a text that must be left to LibTorch's parser: a faulty one, or one with a type
// that is opaque just now, with the shorthand `Tensor!`, or with a reserved overload name.
c10::FunctionSchema buildSchema(std::string_view text, bool allowTypevars);
c10::OperatorName buildName(std::string_view text);
Declaration buildSchemaOrName(std::string_view text, bool allowTypevars);

}  // namespace tslex::frontend
