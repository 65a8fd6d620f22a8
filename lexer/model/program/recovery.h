// Parses what PyTorch's printer meant.
//
// The printer writes a name without asking whether it lexes as one identifier. So wherever the
// grammar expects a name, all of the name that was meant becomes one TK_IDENT. So does a whole path
// from `__torch__` on. A number whose digits a locale has grouped becomes one TK_NUMBER.
#pragma once

#include <string>
#include <string_view>

#include <tslex/core/compiler.h>
#include <tslex/syntax.h>
#include "budget.h"
#include "name_table.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// The kind of a string literal that was printed with no escapes, and needed some.
inline constexpr int kRawString = TK_STRING;

// What the rest of the archive says about the names in a member.
struct Hints {
  NameTable modules;        // As moduleKey() spells them.
  NameTable classes;        // The paths in the pickles whose last part is malformed.
  NameTable rawAttributes;  // Those in the pickles that hold one of kUnescapedBytes.
};

// PyTorch ignores case when it looks for a module's member, and takes a dot for a slash.
std::string moduleKey(std::string_view path);

struct ParseRequest {
  std::string_view text;
  syntax::Goal goal;
  const Hints& hints;
  bool isFromPyTorch;  // If not, it may be the result of a repair.
};

struct ParseResult {
  syntax::Diagnostic diagnostic;
  Error lexical;  // Set if that is the diagnostic's cause.
};

// No escape is refused. The tokens stop at the first error.
ParseResult parseRecovering(const ParseRequest& request, syntax::Tree& tree, const Budget& budget);

// syntax::parseTokens(), which recovers nothing, within a budget.
syntax::Diagnostic parseWithin(const Budget& budget, std::string_view text, const Error& error,
                               syntax::Tree& tree);

std::size_t memoryOf(const syntax::Tree& tree);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
