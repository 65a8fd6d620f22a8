// Parses TorchScript and operator schemas as PyTorch does, with no LibTorch. Link tslex::syntax.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "core/compiler.h"
#include "core/fault.h"
#include "syntax/tree.h"

namespace tslex::TSLEX_RELEASE::syntax {

// What the whole text must be.
enum class Goal {
  Script,      // Functions and classes, as in a saved model.
  Expression,  // Which a type annotation is too.
  Schema,      // An operator's schema, or only its name.
};

inline constexpr std::size_t kLargestText = (std::size_t{1} << 31) - 1;
// Of blocks, brackets and operators. A chain, such as `a + b + c` or of `elif`, has no limit.
inline constexpr std::size_t kDeepestNesting = 2000;

// Converts to true on an error.
struct Diagnostic {
  enum class Cause { None, Lexical, Grammar, Escape, Limit };

  Cause cause = Cause::None;
  std::size_t offset = 0;  // Where PyTorch reports it.
  std::string message;

  explicit operator bool() const { return cause != Cause::None; }
};

// Replaces the tree's content, or reports the error that PyTorch would meet first. The nodes are
// then the subtrees that were complete by that point. Threads may call it at once, each with its
// own tree.
Diagnostic parse(std::string_view text, Tree& tree, Goal goal = Goal::Script);

// The same where `tslex::tokenize(text, tree.tokens)`, which is faster, has returned `error`.
Diagnostic parseTokens(std::string_view text, const Error& error, Tree& tree,
                       Goal goal = Goal::Script);

}  // namespace tslex::TSLEX_RELEASE::syntax
