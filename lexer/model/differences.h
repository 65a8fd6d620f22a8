// What is wrong with a text's tokens, and what PyTorch's lexer would make of them that tslex does
// not.
#pragma once

#include <string_view>

#include <tslex/core/compiler.h>
#include <tslex/tokenize.h>
#include "findings.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

enum class Origin { UsersText, SavedModel };

// `tokens` are those before `error`, if there is one. In a saved model, names are left to the
// caller.
void warnOfDifferences(std::string_view text, const TokenList& tokens, const Error& error,
                       Origin origin, Findings& findings);

void addLexicalError(std::string_view text, const TokenList& tokens, const Error& error,
                     Findings& findings);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
