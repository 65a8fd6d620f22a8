#include "renamings.h"

#include <algorithm>
#include <map>
#include <set>
#include <unordered_set>
#include <utility>

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

// TorchScript has getattr and no setattr, so an attribute needs a new name only if it is assigned.
bool forcesNewName(const Occurrence& occurrence) {
  const Symbol& symbol = *occurrence.symbol;
  if (symbol.role == Role::Attribute) {
    return occurrence.form == Occurrence::Form::Write;
  }
  const bool isStandIn = symbol.role == Role::Method && symbol.owner == nullptr;
  return symbol.shadows != Symbol::Shadows::Nothing || (occurrence.isMisread() && !isStandIn);
}

// The symbols that can stand for each other: members with one name, or the arguments with one name
// of such methods.
struct Family {
  std::vector<const Symbol*> symbols;
  bool isLinked = false;  // By an interface, or by a use on an object of unknown class.
};

}  // namespace

Renamings::Renamings(const Program& program, const model::FixOptions& options) {
  for (const bool isCode : {true, false}) {
    for (const Module& module : program.modules) {
      for (const Occurrence& occurrence : module.occurrences) {
        if ((module.kind == Module::Kind::Code) == isCode && forcesNewName(occurrence)) {
          add(*occurrence.symbol);
        }
      }
    }
  }
  addRelatives(program);
  refuseHazards(program, *this);
  newNames_ = chooseNames(program, symbols_, options);
}

void Renamings::add(const Symbol& symbol) {
  if (newNames_.try_emplace(&symbol).second) {
    symbols_.push_back(&symbol);
  }
}

void Renamings::addRelatives(const Program& program) {
  // A method's name is looked up once, since it can be long and have many arguments.
  std::map<std::pair<bool, std::string_view>, std::map<std::string_view, Family>> families;
  std::unordered_map<const Symbol*, std::map<std::string_view, Family>*> byMember;
  std::unordered_set<const Symbol*> seen;
  for (const Module& module : program.modules) {
    for (const Occurrence& occurrence : module.occurrences) {
      const Symbol& symbol = *occurrence.symbol;
      const bool isArgument = symbol.role == Role::Argument && symbol.owner != nullptr;
      const Symbol& member = isArgument ? *symbol.owner->symbol : symbol;
      const bool isMember = member.role == Role::Method || member.role >= Role::Attribute;
      if (isMember && !member.isForeign && seen.insert(&symbol).second) {
        auto*& byArgument = byMember[&member];
        byArgument =
            byArgument ? byArgument : &families[{member.role == Role::Method, member.name}];
        Family& family = (*byArgument)[isArgument ? symbol.name : ""];
        family.symbols.push_back(&symbol);
        family.isLinked |= member.owner == nullptr || member.owner->isInterface();
      }
    }
  }
  const auto hasNewName = [&](const Symbol* one) { return isRenamed(*one); };
  for (const auto& [member, byArgument] : families) {
    for (const auto& [argument, family] : byArgument) {
      if (family.isLinked &&
          std::any_of(family.symbols.begin(), family.symbols.end(), hasNewName)) {
        std::for_each(family.symbols.begin(), family.symbols.end(),
                      [&](const Symbol* one) { add(*one); });
      }
    }
  }
}

std::string_view Renamings::nameOf(const Symbol& symbol) const {
  const auto found = newNames_.find(&symbol);
  return found == newNames_.end() ? symbol.name : found->second;
}

std::vector<model::Renaming> Renamings::summary() const {
  std::vector<model::Renaming> list;
  std::set<std::pair<Role, std::string_view>> listed;
  for (const Symbol* const symbol : symbols_) {
    if (listed.emplace(symbol->role, symbol->name).second) {
      list.push_back({std::string(nounFor(symbol->role)), std::string(symbol->name),
                      std::string(nameOf(*symbol))});
    }
  }
  return list;
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
