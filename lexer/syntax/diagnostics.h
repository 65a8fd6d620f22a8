// Gives a grammar's failure its words and its place.
#pragma once

#include <string>
#include <string_view>

#include <tslex/syntax.h>
#include "descent.h"

namespace tslex::TSLEX_RELEASE::detail::grammar {

// `literal` has an escape that PyTorch refuses.
std::string describeEscape(std::string_view literal);

// `error` is why the tokens stop short of TK_EOF, if they do.
syntax::Diagnostic diagnose(const Failure& failure, std::string_view text, const Error& error,
                            const syntax::Tree& tree);

}  // namespace tslex::TSLEX_RELEASE::detail::grammar
