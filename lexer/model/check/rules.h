// The families of rules, each in a file of its own. They only read what they are given.
#pragma once

#include <string_view>

#include <tslex/core/compiler.h>
#include <tslex/core/token_list.h>
#include <tslex/syntax.h>
#include "findings.h"
#include "model/archive/layout.h"
#include "model/program/program.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// A pickle has no lines to show.
inline Where placeIn(const Module& module, std::size_t offset) {
  return module.kind == Module::Kind::Code ? Where{module.member->name, module.text(), offset}
                                           : Where{module.member->name};
}

// archive_rules.cpp. The first returns whether the pickles and the code can be found.
bool checkLayout(const Archive& archive, bool isForLiteInterpreter, Findings& findings);
void checkMember(const Archive& archive, const Fetched& fetched, const Member* pickle,
                 Findings& findings);

// text_rules.cpp: what PyTorch's lexer would make of the tokens that tslex does not, and the first
// error. `member` is empty for a text that is not in a model.
struct CheckedText {
  std::string_view member;
  std::string_view text;
  const TokenList& tokens;
  Error error;  // Why they stop short of the end, if the text does not lex.
};
void checkTokens(const CheckedText& checked, Findings& findings);
void checkSyntax(const Where& where, const syntax::Diagnostic& diagnostic, Findings& findings);

// name_rules.cpp. The second has only what also stops the lite interpreter.
void checkNames(const Program& program, Findings& findings);
void checkPickledNames(const Program& program, Findings& findings);

// misprint_rules.cpp. The first two end a sentence about a name or a string.
inline constexpr std::string_view kIsUnescaped =
    " holds a quote, a backslash or a line end, which PyTorch did not escape";
std::string_view describeGarbled(std::string_view value);
void checkMisprints(const Program& program, Findings& findings);

// reference_rules.cpp
void checkReferences(const Program& program, Findings& findings);
void noteWhatIsExternal(const Program& program, Findings& findings);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
