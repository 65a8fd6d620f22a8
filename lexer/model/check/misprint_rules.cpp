// What the printer loses or garbles, apart from names.
#include <unordered_set>
#include <utility>

#include "model/words.h"
#include "rules.h"
#include "syntax/diagnostics.h"
#include "syntax/literals.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Kind = Misprint::Kind;

void report(const Misprint& misprint, const Module& module, Findings& findings) {
  const std::string_view spelled = misprint.range.in(module.text());
  const auto add = [&](Rule rule, const auto&... pieces) {
    findings.add(rule, concat(pieces...), placeIn(module, misprint.range.start));
  };
  switch (misprint.kind) {
    case Kind::RawString:
      return add(Rule::MalformedName, "the string ", shown(spelled.substr(1, spelled.size() - 2)),
                 kIsUnescaped);
    case Kind::GarbledEscape: {
      const std::string value = unescape(spelled).value_or("");
      return add(Rule::StringEscape, "the string ", shown(value), describeGarbled(value));
    }
    case Kind::UnknownEscape:
      return add(Rule::StringEscape, grammar::describeEscape(spelled));
    case Kind::GroupedDigits:
      return add(Rule::GroupedDigits,
                 "this looks like one number whose digits a locale has grouped, and PyTorch reads "
                 "two; export the model again in the C locale");
    case Kind::LostPoint:
      return add(Rule::LargeFloat, "the number ", shown(spelled),
                 " must be a float, and PyTorch wrote it with no point");
    case Kind::Infinity:
      return add(Rule::LargeFloat,
                 "PyTorch reads only a literal as an enum's value, and not `inf`");
    case Kind::LostStar:
      return add(Rule::KeywordOnly, "the argument ", shown(spelled),
                 " has no default and follows one that has; PyTorch left out the `*` before it");
  }
}

}  // namespace

std::string_view describeGarbled(std::string_view value) {
  return value.find('\r') != std::string_view::npos
             ? " holds a carriage return, which PyTorch writes as `\\r` and cannot read"
             : " is not ASCII, and PyTorch garbled its escapes";
}

void checkMisprints(const Program& program, Findings& findings) {
  std::unordered_set<std::string_view> reportedStrings;
  for (const Module& module : program.modules) {
    // With a grouped name, that is the finding, and the numbers are repaired along with it.
    bool hasReportedDigits = program.groupsDigits;
    for (const Misprint& misprint : module.misprints) {
      const bool counts = misprint.kind <= Kind::UnknownEscape
                              ? reportedStrings.insert(misprint.range.in(module.text())).second
                              : module.isCompiledAt(misprint.range.start) &&
                                    (misprint.kind != Kind::GroupedDigits ||
                                     !std::exchange(hasReportedDigits, true));
      if (counts) {
        report(misprint, module, findings);
      }
    }
    for (const auto& [space, name] : module.operators) {
      if (name == "ConstantMKLDNNTensor" && module.isCompiledAt(module.offsetOf(name))) {
        findings.add(Rule::MkldnnConstant,
                     "optimize_for_inference made this constant, and PyTorch saved it with no "
                     "value; save the frozen model instead, and optimize it after loading",
                     placeIn(module, module.offsetOf(space)));
        break;
      }
    }
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
