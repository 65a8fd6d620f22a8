#include <tslex/model.h>

#include <algorithm>

#include <tslex/tokenize.h>
#include "archive/files.h"
#include "check/examination.h"
#include "check/rules.h"
#include "fix/repair.h"
#include "words.h"

namespace tslex::TSLEX_RELEASE::model {
namespace {

using namespace detail::saved;

const Options kEveryRule;

Archive openModel(std::FILE* file) {
  std::string damage;
  if (std::optional<Archive> archive = Archive::open(file, damage)) {
    requireModel(*archive);
    return std::move(*archive);
  }
  std::string head(kHeadSize, '\0');
  std::rewind(file);
  head.resize(std::fread(head.data(), 1, head.size(), file));
  if (std::ferror(file) != 0) {
    throwSystemError();
  }
  const NotAModel other = identify(head);
  throw head.starts_with("PK\3\4") && !damage.empty()
      ? NotAModel(other.kind, "a truncated or damaged archive: " + damage)
      : NotAModel(other);
}

// The members of a repair may have new names.
void requireClean(const Archive& repaired) {
  const Examination examination(repaired, kEveryRule);
  if (const std::string& fault = examination.findings.firstFault(); !fault.empty()) {
    throw Refusal("the result would still have a fault: " + fault);
  }
}

Repaired repairOrRefuse(const Examination& examination, const FixOptions& options,
                        SourceRanges ranges) {
  const auto& [program, findings, jitOnly] = examination;
  if (!findings.firstIncurableFault().empty()) {
    throw Refusal(findings.firstIncurableFault());
  }
  if (findings.firstFault().empty() && jitOnly.firstFault().empty()) {
    chooseNames(program, {}, options);  // Refuses any that the user has chosen.
    return {program.archive, {}};
  }
  if (program.layout.hasBytecode) {
    throw Refusal(
        "it has bytecode for the lite interpreter, which would no longer match the code; repair "
        "the model that it was made from, and write that with _save_for_lite_interpreter");
  }
  return repair(program, options, ranges);
}

bool canRepair(const Examination& examination) try {
  requireClean(repairOrRefuse(examination, {}, SourceRanges::Stale).archive);
  return true;
} catch (const Refusal&) {
  return false;  // fix itself gives the reason.
}

// Which of two members with one name PyTorch reads is an accident of its sorting.
Archive withLikeliestCopies(const Archive& archive) {
  Archive other = archive;
  other.preferLastCopies();
  return Examination(other, kEveryRule).findings.firstFault().empty() ? other : archive;
}

bool hasDifferentCopies(const Archive& archive) {
  return std::any_of(archive.members().begin(), archive.members().end(),
                     [](const Member& member) { return member.hasDifferentCopy; });
}

Report checkLoose(std::string_view text, const Options& options, bool isScript) {
  Findings findings(options);
  syntax::Tree tree;
  const Error error = tokenize(text, tree.tokens);
  if (error.fault == Fault::TooLarge || error.fault == Fault::NoSuchKernel) {
    throw Refusal(std::string(causeOf(error.fault)));
  }
  checkTokens({{}, text, tree.tokens, error}, findings);
  if (isScript) {
    Budget budget;
    budget.earn(Budget::kPerByteOfCode * text.size());
    checkSyntax({{}, text}, parseWithin(budget, text, error, tree), findings);
  }
  return findings.report();
}

}  // namespace

Model::Model(const std::filesystem::path& path) {
  std::FILE* const file = std::fopen(path.c_str(), "rb");
  if (file == nullptr) {
    throwSystemError();
  }
  ownFile_.reset(file, std::fclose);
  archive_ = Model(file).archive_;
}

Model::Model(std::FILE* file) {
  Archive archive = openModel(file);
  archive_ = std::make_shared<const Archive>(
      hasDifferentCopies(archive) ? withLikeliestCopies(archive) : std::move(archive));
}

void Model::forEachCode(
    const std::function<void(const std::string&, std::string_view)>& visit) const {
  std::string trouble;
  std::size_t count = 0;
  for (const Member& member : archive_->members()) {
    if (isCode(member.name)) {
      ++count;
      const Content content =
          member.isEncrypted ? Content{{}, true, "it is encrypted"} : archive_->read(member);
      if (content.damage.empty()) {
        visit(member.name, *content.bytes);
      } else if (trouble.empty()) {
        trouble =
            concat("a damaged archive: ", detail::printable(member.name), ": ", content.damage);
      }
    }
  }
  if (count == 0 || !trouble.empty()) {
    throw Refusal(count == 0 ? "an archive with no code where PyTorch looks for it" : trouble);
  }
}

Report Model::check(const Options& options) const {
  Examination examination(*archive_, options);
  auto& [program, findings, jitOnly] = examination;
  if (!jitOnly.firstFault().empty()) {
    findings.add(Rule::LiteOnly,
                 "the lite interpreter reads only the bytecode, but torch.jit.load would refuse "
                 "this model: " +
                     jitOnly.firstFault());
  }
  if (!findings.showsFault() && program.hasUnreadMember) {
    findings.add(Rule::NotChecked, "some of its code or pickles could not be read");
  } else if (findings.showsFault() && canRepair(examination)) {
    findings.add(Rule::Repair, "`tslex fix MODEL -o OUT` can repair it");
  }
  return findings.report();
}

Repair Model::fix(std::FILE* output, const FixOptions& options) const {
  Repaired result = repairOrRefuse({*archive_, kEveryRule}, options, SourceRanges::Moved);
  result.archive.write(output);
  requireClean(*Model(output).archive_);
  return std::move(result.summary);
}

Report checkText(std::string_view text, const Options& options) {
  return checkLoose(text, options, false);
}

Report checkScript(std::string_view text, const Options& options) {
  return checkLoose(text, options, true);
}

}  // namespace tslex::TSLEX_RELEASE::model
