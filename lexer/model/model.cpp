#include <tslex/model.h>

#include <algorithm>

#include "container.h"
#include "diagnosis.h"
#include "differences.h"
#include "files.h"
#include "repair.h"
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

std::string describeFirstFault(const Report& report) {
  const Finding& fault =
      *std::find_if(report.findings.begin(), report.findings.end(),
                    [](const Finding& one) { return one.severity != Severity::Note; });
  const std::string line = fault.location ? concat(':', fault.location->place.line) : "";
  return fault.member.empty() ? fault.message
                              : concat(detail::printable(fault.member), line, ": ", fault.message);
}

// An archive, read as PyTorch would read it.
class Examination {
 public:
  Examination(const Archive& archive, const Options& options)
      : findings(options), jitOnly_(options), layout_(readLayout(archive, findings)) {
    if (!layout_) {
      return;
    }
    Findings& ofCode = layout_->hasBytecode ? jitOnly_ : findings;
    survey_.emplace(archive, *layout_, findings, ofCode);
    isArchiveSound_ = findings.report().isClean;
    diagnoseCode(*survey_, ofCode);
    if (!jitOnly_.report().isClean) {
      findings.add(Severity::Note, "lite-only",
                   "the lite interpreter reads only the bytecode, but torch.jit.load would refuse "
                   "this model: " +
                       describeFirstFault(jitOnly_.report()));
    }
  }

  bool hasReadAll() const { return survey_ && !survey_->hasUnreadMember; }
  bool loadsWithJit() const { return findings.report().isClean && jitOnly_.report().isClean; }
  bool hasOnlyFaultsInCode() const {
    return isArchiveSound_ && !findings.report().isClean && !layout_->hasBytecode;
  }

  // Throws Refusal unless the result is free of faults.
  Repaired repaired() const {
    if (!isArchiveSound_) {
      throw Refusal(describeFirstFault(findings.report()));
    }
    if (loadsWithJit()) {
      return {survey_->archive, {}};
    }
    if (layout_->hasBytecode) {
      throw Refusal(
          "it has bytecode for the lite interpreter, which would no longer match the code");
    }
    Repaired result = repair(*survey_);
    Examination(result.archive, kEveryRule).requireClean();
    return result;
  }

  // For the result of a repair, whose members may have new names.
  void requireClean() const {
    if (!findings.report().isClean) {
      throw Refusal("the result would still have a fault: " +
                    describeFirstFault(findings.report()));
    }
  }

  Findings findings;

 private:
  Findings jitOnly_;
  std::optional<Layout> layout_;
  std::optional<Survey> survey_;
  bool isArchiveSound_ = false;  // There is a survey, and any fault is in the code.
};

// Which of two members with one name PyTorch reads is an accident of its sorting.
Archive withLikeliestCopies(const Archive& archive) {
  Archive other = archive;
  other.preferLastCopies();
  return Examination(other, kEveryRule).findings.report().isClean ? other : archive;
}

bool hasDifferentCopies(const Archive& archive) {
  return std::any_of(archive.members().begin(), archive.members().end(),
                     [](const Member& member) { return member.hasDifferentCopy; });
}

Report checkTokens(std::string_view text, const Options& options, bool isScript) {
  Findings findings(options);
  syntax::Tree tree;
  TokenList& tokens = tree.tokens;
  const Error error = tokenize(text, tokens);
  if (error.fault == Fault::TooLarge || error.fault == Fault::NoSuchKernel) {
    throw Refusal(std::string(causeOf(error.fault)));
  }
  warnOfDifferences(text, tokens, error, Origin::UsersText, findings);
  const syntax::Diagnostic refusal =
      isScript ? syntax::parseTokens(text, error, tree) : syntax::Diagnostic();
  if (refusal && refusal.cause != syntax::Diagnostic::Cause::Lexical) {
    addSyntaxError(refusal, findings);
  }
  if (error) {
    addLexicalError(text, tokens, error, findings);
  }
  findings.locate(text);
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
  if (TokenList none; const Error error = tokenize("", none)) {
    throw Refusal(std::string(causeOf(error.fault)));
  }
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
        visit(member.name, content.bytes);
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
  if (examination.findings.report().isClean && !examination.hasReadAll()) {
    examination.findings.add(Severity::Note, "not-checked",
                             "some of its code or pickles could not be read");
  }
  if (examination.hasOnlyFaultsInCode()) {
    try {
      examination.repaired();
      examination.findings.add(Severity::Note, "repair", "`tslex fix MODEL -o OUT` can repair it");
    } catch (const Refusal&) {  // NOLINT(bugprone-empty-catch): fix itself gives the reason.
    }
  }
  return examination.findings.report();
}

Repair Model::fix(std::FILE* output) const {
  Repaired result = Examination(*archive_, kEveryRule).repaired();
  result.archive.write(output);
  Examination(*Model(output).archive_, kEveryRule).requireClean();
  return std::move(result.summary);
}

Report checkText(std::string_view text, const Options& options) {
  return checkTokens(text, options, false);
}

Report checkScript(std::string_view text, const Options& options) {
  return checkTokens(text, options, true);
}

}  // namespace tslex::TSLEX_RELEASE::model
