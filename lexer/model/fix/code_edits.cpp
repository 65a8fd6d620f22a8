// How each occurrence and each misprint is spelled in the repaired code.
#include <unordered_set>

#include "model/words.h"
#include "repair.h"
#include "syntax/literals.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Form = Occurrence::Form;

// A call has no argument for `self`.
std::size_t firstParameterOf(const Definition& callee) {
  return callee.symbol->role == Role::Method;
}

}  // namespace

CodeEditor::CodeEditor(const Program& program, const Renamings& renamings)
    : program_(program), renamings_(renamings) {
  std::unordered_set<std::string_view> withLostStar;
  for (const Definition& definition : program.definitions) {
    if (definition.lostStar > 0 && definition.symbol->role == Role::Method) {
      withLostStar.insert(definition.symbol->name);
    }
  }
  for (const Call& call : program.calls) {
    const Definition* const callee = program.definitionOf(call.callee);
    if (callee != nullptr && callee->lostStar > 0) {
      calls_.emplace(call.module, &call);
    } else if (callee == nullptr && program.types[call.callee].kind != Type::Kind::Plain &&
               withLostStar.contains(call.method)) {
      throw model::Refusal(
          concat("the method ", shown(call.method),
                 " has keyword-only arguments, and not every call of it can be "
                 "found; give them defaults in Python and export the model again"));
    }
  }
}

Edits CodeEditor::editsFor(const Module& module) const {
  Edits edits;
  // First, so that a keyword goes before whatever else is inserted at its argument.
  for (auto [entry, end] = calls_.equal_range(&module); entry != end; ++entry) {
    const Definition& callee = *program_.definitionOf(entry->second->callee);
    std::size_t index = firstParameterOf(callee);
    for (const auto [start, literal] : entry->second->positional) {
      if (index >= callee.lostStar && index < callee.parameters.size()) {
        edits.replace({start, start}, concat(renamings_.nameOf(*callee.parameters[index]), '='));
      }
      ++index;
    }
  }
  for (const Misprint& misprint : module.misprints) {
    edit(misprint, module.text(), edits);
  }
  for (const Occurrence& occurrence : module.occurrences) {
    edit(occurrence, module.text(), edits);
  }
  return edits;
}

void CodeEditor::edit(const Occurrence& occurrence, std::string_view text, Edits& edits) const {
  const Symbol& symbol = *occurrence.symbol;
  const bool isRenamed = renamings_.isRenamed(symbol);
  if (!isRenamed && !occurrence.isMisread()) {
    return;
  }
  const Range range = occurrence.range();
  const std::string_view name = renamings_.nameOf(symbol);
  if (occurrence.form >= Form::Quoted) {
    edits.replace(range, literalFor(name));
  } else if (isRenamed) {
    edits.replace({occurrence.nameStart(), occurrence.nameStart() + symbol.name.size()}, name);
  } else if (occurrence.form == Form::Declaration) {
    edits.replace(range, concat("__annotations__[", literalFor(name), "] ="));
  } else {
    edits.replace({range.start, range.start}, "getattr(");
    edits.replace({text.rfind('.', occurrence.nameStart() - 1), range.end},
                  concat(", ", literalFor(name), ')'));
  }
}

void CodeEditor::edit(const Misprint& misprint, std::string_view text, Edits& edits) const {
  const auto [start, end] = misprint.range;
  const std::string_view spelled = misprint.range.in(text);
  switch (misprint.kind) {
    case Misprint::Kind::RawString:
      return edits.replace(misprint.range, literalFor(spelled.substr(1, spelled.size() - 2)));
    case Misprint::Kind::GarbledEscape:
      return edits.replace(misprint.range, literalFor(unescape(spelled).value_or("")));
    case Misprint::Kind::LostPoint:
      return edits.replace({end, end}, ".");
    case Misprint::Kind::Infinity:
      return edits.replace(misprint.range, "1e999");
    case Misprint::Kind::LostStar:
      return edits.replace({start, start}, "*, ");
    case Misprint::Kind::GroupedDigits:
      for (std::size_t at = start; at < end && program_.groupsDigits; ++at) {
        text[at] == ',' ? edits.replace({at, at + 1}, "") : void();
      }
      return;
    case Misprint::Kind::UnknownEscape:
      return;  // What it means is anyone's guess, so the result will be refused.
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
