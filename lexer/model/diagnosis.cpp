#include "diagnosis.h"

#include <algorithm>

#include "differences.h"
#include "names.h"
#include "words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Form = Mention::Form;

struct Complaint {
  std::string_view rule;
  std::string message;
};

Complaint complaintOfName(std::string_view what, std::string_view name, Role role) {
  const std::string subject = concat("the ", what, ' ', shown(name));
  const Flaw flaw = flawOf(name);
  const char* const problem = flaw == Flaw::None       ? " has a name that PyTorch reserves"
                              : flaw == Flaw::Keyword  ? " is named with a keyword"
                              : flaw == Flaw::NotAscii ? " has a name that is not ASCII"
                                                       : " has a name that is not an identifier";
  return {role == Role::Module     ? "module-path"
          : flaw <= Flaw::Keyword  ? "keyword-name"
          : flaw == Flaw::NotAscii ? "non-ascii-names"
                                   : "malformed-name",
          subject + problem};
}

class Diagnosis {
 public:
  Diagnosis(const Survey& survey, Findings& findings) : survey_(survey), findings_(findings) {}

  void run() {
    for (const auto& [module, unit] : survey_.units) {
      if (unit.isSuspect) {
        const Member& member = *survey_.archive.find(unit.path);
        const std::string text = survey_.archive.read(member).bytes;
        diagnose(text, unit);
        findings_.locate(text, member.name);
      }
    }
    for (const auto& [name, use] : survey_.pickledNames) {
      if (isNew(name)) {
        Complaint complaint = complaintOfName(nounFor(use.first), name, use.first);
        findings_.add(Severity::Error, complaint.rule, std::move(complaint.message), use.second);
      }
    }
  }

 private:
  // Deduplicates by name. The set is capped, so past the cap a repeated name is counted twice.
  bool isNew(const std::string& name) {
    constexpr std::size_t kMostRemembered = 100 * model::Report::kMostFindings;
    return reported_.size() < kMostRemembered ? reported_.insert(name).second
                                              : !reported_.contains(name);
  }

  Complaint complaintOf(const Mention& mention) const {
    const bool isLiteral = mention.form == Form::RawString || mention.form == Form::BadEscapes;
    const std::string_view what = mention.role == Role::Attribute
                                      ? survey_.kindOfAttribute(mention.name)
                                  : isLiteral ? "string"
                                              : nounFor(mention.role);
    const std::string subject = concat("the ", what, ' ', shown(mention.name));
    switch (mention.form) {
      case Form::ShadowingName:
        return {"shadowed-name", subject + " hides the builtin of that name, which the code calls"};
      case Form::RawString:
        return {
            "malformed-name",
            subject + " holds a quote, a backslash or a line end, which PyTorch did not escape"};
      case Form::BadEscapes:
        return {"string-escape",
                subject +
                    (mention.name.find('\r') != std::string::npos
                         ? " holds a carriage return, which PyTorch writes as `\\r` and cannot read"
                         : " is not ASCII, and PyTorch garbled its escapes")};
      default:
        return complaintOfName(what, mention.name, mention.role);
    }
  }

  void report(const Mention& mention, std::size_t offset) {
    Complaint complaint = complaintOf(mention);
    findings_.addAt(offset,
                    mention.form == Form::ShadowingName ? Severity::Warning : Severity::Error,
                    complaint.rule, std::move(complaint.message));
  }

  // The fault that the parser stumbles on: the last one on that line up to there, or else the next.
  static const Mention* causeOf(std::size_t offset, std::string_view text,
                                const std::vector<Mention>& faults) {
    const std::size_t last = text.substr(0, offset + 1).find_last_not_of(" \n");
    const std::size_t lineStart = text.substr(0, std::min(last, offset)).rfind('\n') + 1;
    const Mention* cause = nullptr;
    for (const Mention& fault : faults) {
      if (fault.form != Form::ShadowingName && fault.range.end > lineStart &&
          (fault.range.start <= offset ||
           (cause == nullptr && fault.range.start < lineEnd(text, offset)))) {
        cause = &fault;
      }
      if (fault.range.start > offset) {
        break;
      }
    }
    return cause;
  }
  static std::size_t lineEnd(std::string_view text, std::size_t offset) {
    return text.find('\n', offset);
  }

  void diagnose(std::string_view text, const CodeUnit& unit) {
    Outline outline = readOutline(text, survey_.hints);
    const std::vector<Range> compiled = rangesOfNeeded(unit);
    warnOfGroupedDigits(outline, compiled);
    std::vector<Mention>& faults = outline.mentions;
    std::erase_if(faults, [](const Mention& mention) { return !mention.isFault(); });
    std::stable_sort(faults.begin(), faults.end(), [](const Mention& left, const Mention& right) {
      return left.range.start < right.range.start;
    });

    const Error error = tokenize(text, tree_.tokens);
    if (faults.empty()) {  // Otherwise the tokens are partly those of broken names.
      warnOfDifferences(text, tree_.tokens, error, Origin::SavedModel, findings_);
    }
    const syntax::Diagnostic refusal = syntax::parseTokens(text, error, tree_);
    const bool isLexical = refusal.cause == syntax::Diagnostic::Cause::Lexical;
    const std::size_t place = refusal ? refusal.offset : text.size();
    // PyTorch's lexer stops at a name that is not ASCII, where tslex reads on.
    const auto foreign =
        std::find_if(tree_.tokens.begin(), tree_.tokens.end(), [&](const TokenList::Token& token) {
          return token.start < place && token.kind == TK_IDENT &&
                 flawOf(text.substr(token.start, token.end - token.start)) == Flaw::NotAscii;
        });
    const bool stopsAtName = foreign != tree_.tokens.end();

    if (const Mention* const cause = refusal ? causeOf(place, text, faults) : nullptr) {
      if (isNew(cause->name)) {
        report(*cause, place);
      }
    } else if (isLexical) {
      addLexicalError(text, tree_.tokens, error, findings_);
    } else if (refusal) {
      addSyntaxError(refusal, findings_);
    }
    for (const Mention& fault : faults) {
      if ((refusal || stopsAtName || isWithin(compiled, fault.range.start)) && isNew(fault.name)) {
        report(fault, fault.range.start + (fault.form == Form::Read));
      }
    }
  }

  // The printer puts a space after a comma between items. Only a grouped name proves that a locale
  // wrote the others, and without that proof they are not repaired.
  void warnOfGroupedDigits(const Outline& outline, const std::vector<Range>& compiled) {
    const auto comma =
        std::find_if(outline.mentions.begin(), outline.mentions.end(), [&](const Mention& one) {
          return one.form == Form::GroupSeparator && isWithin(compiled, one.range.start);
        });
    if (comma != outline.mentions.end() && !survey_.groupsDigits) {
      findings_.addAt(comma->range.start, Severity::Warning, "grouped-digits",
                      "this looks like one number whose digits a locale has grouped, and PyTorch "
                      "reads two; export the model again in the C locale");
    }
  }

  static std::vector<Range> rangesOfNeeded(const CodeUnit& unit) {
    std::vector<Range> ranges;
    ranges.reserve(unit.needed.size());
    for (const std::string& name : unit.needed) {
      ranges.push_back(unit.definitions.find(name)->second.range);
    }
    std::sort(ranges.begin(), ranges.end(),
              [](const Range& left, const Range& right) { return left.start < right.start; });
    return ranges;
  }

  static bool isWithin(const std::vector<Range>& ranges, std::size_t offset) {
    const auto found = std::partition_point(
        ranges.begin(), ranges.end(), [&](const Range& range) { return range.end <= offset; });
    return found != ranges.end() && found->start <= offset;
  }

  const Survey& survey_;
  Findings& findings_;
  NameSet reported_;
  syntax::Tree tree_;
};

}  // namespace

void diagnoseCode(const Survey& survey, Findings& findings) {
  Diagnosis(survey, findings).run();
}

void addSyntaxError(const syntax::Diagnostic& error, Findings& findings) {
  findings.addAt(error.offset, Severity::Error,
                 error.cause == syntax::Diagnostic::Cause::Escape ? "string-escape" : "syntax",
                 error.message);
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
