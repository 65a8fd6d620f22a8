#include "examination.h"

#include "model/program/load.h"
#include "rules.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

Examination::Examination(const Archive& archive, const model::Options& options)
    : program(archive), findings(options), jitOnly(options) {
  if (!checkLayout(archive, options.isForLiteInterpreter, findings)) {
    program.hasUnreadMember = true;
    return;
  }
  Findings& ofCode = program.layout.hasBytecode ? jitOnly : findings;
  const auto onMember = [&](const Fetched& fetched, ReadBy reader, const Member* pickle) {
    checkMember(archive, fetched, pickle, reader == ReadBy::JitOnly ? ofCode : findings);
  };
  const auto onCode = [&](const Module& module, const TokenList& tokens,
                          const ParseResult& result) {
    checkTokens({module.member->name, module.text(), tokens, result.lexical}, ofCode);
    checkSyntax(placeIn(module, 0), result.diagnostic, ofCode);
  };
  load(program, {onMember, onCode});
  checkNames(program, ofCode);
  checkMisprints(program, ofCode);
  checkReferences(program, ofCode);
  noteWhatIsExternal(program, findings);
  if (program.layout.hasBytecode) {
    checkPickledNames(program, findings);
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
