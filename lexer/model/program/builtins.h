// The names that PyTorch's importer and unpickler know without being told, from 1.13 to 2.16.
#pragma once

#include <cstdint>
#include <string_view>

#include <tslex/core/compiler.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

inline constexpr std::string_view kNativeClasses = "__torch__.torch.classes.";

// A set of the builtins that the printer emits, one bit for each.
using Builtins = std::uint32_t;

// The set of just this one, or the empty set.
Builtins builtinCalled(std::string_view name);

// Those that the importer supplies. The compiler looks for them only after the function that it
// is defining, and for its own before.
extern const Builtins kImportersBuiltins;

bool isKeywordOnlyInPython(std::string_view name);
bool isBuiltinType(std::string_view name);
bool isPickleBuiltin(std::string_view module, std::string_view name);

// Whether LibTorch itself registers operators or classes in this namespace, in some build.
bool isPyTorchsNamespace(std::string_view space);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
