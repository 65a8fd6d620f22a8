// The schema parser's interface, in one form for every release.
#pragma once

#include <torch/csrc/api/include/torch/version.h>
#include <torch/csrc/jit/frontend/function_schema_parser.h>

#include <string>
#include <type_traits>
#include <utility>
#include <variant>

// The parameter that the entry points have from LibTorch 2.4 on, and its value.
#if TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR >= 204
#define TSLEX_AND_TYPEVARS(parameter) , parameter
#define TSLEX_TYPEVARS(parameter) parameter
#else
#define TSLEX_AND_TYPEVARS(parameter)
#define TSLEX_TYPEVARS(parameter) true
#endif

namespace tslex::frontend {

using NameOrSchema = std::variant<c10::OperatorName, c10::FunctionSchema>;

// What parseSchemaOrName returns, which is a c10::either in the oldest releases.
using Declaration = decltype(torch::jit::parseSchemaOrName(""));

// Those corrupt the heap when FunctionSchema refuses an argument with no default after one with.
inline constexpr bool kSurvivesMissingDefaults = std::is_same_v<Declaration, NameOrSchema>;

inline NameOrSchema toVariant(NameOrSchema&& declaration) {
  return std::move(declaration);
}
template <class Either>
NameOrSchema toVariant(Either declaration) {
  return declaration.is_left() ? NameOrSchema(std::move(declaration.left()))
                               : NameOrSchema(std::move(declaration.right()));
}

// LibTorch's own parseSchemaOrName.
Declaration parsePrebuilt(const std::string& text, bool allowTypevars);

}  // namespace tslex::frontend
