// What the model names and does not define.
#include <set>
#include <unordered_set>

#include "model/program/builtins.h"
#include "model/program/names.h"
#include "model/words.h"
#include "rules.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Outcome = Reference::Outcome;

bool isLookedUp(const Module& module, const PathUse& use) {
  return use.context != PathUse::Context::TypeOfSelf && module.isCompiledAt(use.start);
}

void reportMissing(const Reference& reference, Where where, Findings& findings) {
  const std::string subject = concat("it names ", shown(reference.path));
  if (!reference.path.starts_with("__torch__.")) {
    findings.add(Rule::UnknownGlobal,
                 subject +
                     ", which only Python can load; script or trace the module, and write it "
                     "with its own `save`",
                 where);
  } else if (reference.isHiddenByCase) {
    findings.add(Rule::MissingClass,
                 subject +
                     ", but two members have its module's name, apart from case, and PyTorch "
                     "reads only one; rename a module and export the model again",
                 where);
  } else {
    findings.add(Rule::MissingClass, subject + ", which the archive's code does not define", where);
  }
}

}  // namespace

void checkReferences(const Program& program, Findings& findings) {
  std::unordered_set<std::string_view> reported;
  for (const Module& module : program.modules) {
    for (const PathUse& use : module.paths) {
      if (use.reference->outcome == Outcome::Missing && isLookedUp(module, use) &&
          reported.insert(use.reference->path).second) {
        reportMissing(*use.reference, placeIn(module, use.start), findings);
      }
    }
    for (const Range range : module.unknownTypes) {
      if (const std::string_view name = range.in(module.text());
          module.isCompiledAt(range.start) && reported.insert(name).second) {
        findings.add(Rule::UnknownType,
                     concat("neither the model nor PyTorch defines the type ", shown(name)),
                     placeIn(module, range.start));
      }
    }
  }
}

void noteWhatIsExternal(const Program& program, Findings& findings) {
  std::set<std::string> noted;
  const auto note = [&](Rule rule, std::string_view noun, std::string_view name) {
    if (const auto [entry, isNew] = noted.insert(concat("the ", noun, ' ', shown(name))); isNew) {
      findings.add(rule, *entry +
                             " is not part of PyTorch; load the library that registers it "
                             "before the model");
    }
  };
  for (const Module& module : program.modules) {
    for (const PathUse& use : module.paths) {
      if (use.reference->outcome == Outcome::Native && isLookedUp(module, use)) {
        const std::string_view name = use.reference->path.substr(kNativeClasses.size());
        if (!isPyTorchsNamespace(leadingWord(name))) {
          note(Rule::ExternalClass, "class", name.substr(0, name.find('.', name.find('.') + 1)));
        }
      }
    }
    for (const auto& [space, name] : module.operators) {
      if (!isPyTorchsNamespace(space) && module.isCompiledAt(module.offsetOf(name))) {
        note(Rule::ExternalOperator, "operator", concat(space, "::", name));
      }
    }
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
