// Says what is wrong with the code of a model, in the user's terms.
#pragma once

#include <optional>
#include <string_view>

#include <tslex/core/compiler.h>
#include <tslex/syntax.h>
#include "findings.h"
#include "survey.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// Each misspelled name is reported once, and each member's first syntax error.
void diagnoseCode(const Survey& survey, Findings& findings);

// An error of Grammar or Escape that no misspelled name explains.
void addSyntaxError(const syntax::Diagnostic& error, Findings& findings);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
