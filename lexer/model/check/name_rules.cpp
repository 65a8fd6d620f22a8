// Names that PyTorch cannot read back, or that hide what the code needs.
#include <algorithm>
#include <unordered_set>

#include "model/program/names.h"
#include "model/words.h"
#include "rules.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Form = Occurrence::Form;

void report(const Program& program, const Module& module, const Occurrence& occurrence,
            Findings& findings) {
  const Symbol& symbol = *occurrence.symbol;
  const auto add = [&](Rule rule, std::string_view problem) {
    findings.add(rule, concat("the ", program.describe(symbol), ' ', shown(symbol.name), problem),
                 placeIn(module, occurrence.nameStart()));
  };
  const Validity validity = validityOf(symbol.name);
  const auto unlessOfModule = [&](Rule rule) {
    return symbol.role == Role::PythonModule ? Rule::ModulePath : rule;
  };
  if (!occurrence.isMisread()) {
    add(Rule::ShadowedName, symbol.shadows == Symbol::Shadows::Builtin
                                ? " hides the builtin of that name, which the code calls"
                                : " hides the Python module of that name, which the code needs");
  } else if (occurrence.form == Form::Raw) {
    add(Rule::MalformedName, kIsUnescaped);
  } else if (occurrence.form == Form::Garbled) {
    add(Rule::StringEscape, describeGarbled(symbol.name));
  } else if (validity == Validity::Valid) {
    add(Rule::KeywordName, " has a name that PyTorch reserves");
  } else if (validity == Validity::Keyword) {
    add(unlessOfModule(Rule::KeywordName), " is named with a keyword");
  } else if (validity == Validity::NotAscii) {
    add(unlessOfModule(Rule::NonAsciiNames), " has a name that is not ASCII");
  } else {
    add(unlessOfModule(Rule::MalformedName), " has a name that is not an identifier");
  }
}

}  // namespace

// Each name is reported once, and in the code if it is there, since a pickle has no lines.
void checkNames(const Program& program, Findings& findings) {
  std::unordered_set<std::string_view> reported;
  for (const bool isCode : {true, false}) {
    for (const Module& module : program.modules) {
      for (const Occurrence& occurrence : module.occurrences) {
        const Symbol& symbol = *occurrence.symbol;
        if ((module.kind == Module::Kind::Code) == isCode &&
            (occurrence.isMisread() || symbol.shadows != Symbol::Shadows::Nothing) &&
            reported.insert(symbol.name).second) {
          report(program, module, occurrence, findings);
        }
      }
    }
  }
}

void checkPickledNames(const Program& program, Findings& findings) {
  std::unordered_set<std::string_view> reported;
  for (const Module& module : program.modules) {
    for (const Occurrence& occurrence : module.occurrences) {
      const std::string_view name = occurrence.symbol->name;
      if (module.kind == Module::Kind::PickledClass &&
          !std::all_of(name.begin(), name.end(), isAsciiWordByte) && reported.insert(name).second) {
        report(program, module, occurrence, findings);
      }
    }
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
