// The new names that would change what a model does.
#include <algorithm>
#include <unordered_set>
#include <vector>

#include "model/program/names.h"
#include "model/words.h"
#include "renamings.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Kind = Definition::Kind;

// The classes of all that some values can hold, or lead to through attributes and results.
class Reach {
 public:
  Reach(const Program& program, std::vector<TypeId> pending) : isReached_(program.types.size()) {
    while (!pending.empty()) {
      const TypeId id = pending.back();
      pending.pop_back();
      const auto [kind, a, b] = program.types[id];
      // Many types can stand for one tuple, so its first item's index marks it.
      if (isReached_[id] || (kind == Type::Kind::Tuple && !tuples_.insert(a).second)) {
        continue;
      }
      isReached_[id] = true;
      isEverything_ |= kind == Type::Kind::Any;
      if (kind == Type::Kind::Tuple) {
        pending.insert(pending.end(), program.items.begin() + a, program.items.begin() + a + b);
      } else if (kind != Type::Kind::Definition) {
        pending.insert(pending.end(), {a, b});
      } else if (const Definition& definition = program.definitions[a];
                 definitions_.insert(&definition).second) {
        pending.push_back(definition.result);
        for (const Symbol* const member : definition.members.symbols) {
          pending.push_back(member->type);
        }
      }
    }
  }

  bool has(const Definition& definition) const {
    return isEverything_ || definitions_.contains(&definition);
  }

 private:
  std::vector<bool> isReached_;
  std::unordered_set<std::uint32_t> tuples_;
  std::unordered_set<const Definition*> definitions_;
  bool isEverything_ = false;
};

Reach observed(const Program& program, Observation::Kind kind) {
  std::vector<TypeId> types;
  for (const Observation& observation : program.observations) {
    const Definition* const type = program.definitionOf(observation.type);
    const bool isAttribute =
        kind == Observation::Kind::NameRead && type != nullptr && type->kind != Kind::Enum;
    if (observation.kind == kind && !isAttribute) {
      types.push_back(observation.type);
    }
  }
  return {program, std::move(types)};
}

// What the top module's methods take from their caller, or return to it.
Reach exchanged(const Program& program, bool isResult) {
  std::vector<TypeId> types;
  std::unordered_set<const Definition*> seen = {nullptr};
  for (const Reference* const root : program.roots) {
    if (!seen.insert(root->definition).second) {
      continue;
    }
    for (const Symbol* const member : root->definition->members.symbols) {
      if (member->role != Role::Method || member->name.ends_with("etstate__")) {
        continue;
      }
      const std::vector<Symbol*>& parameters = member->definition->parameters;
      for (std::size_t index = 1; index < parameters.size() && !isResult; ++index) {
        types.push_back(parameters[index]->type);
      }
      types.push_back(isResult ? member->definition->result : kPlainType);
    }
  }
  return {program, std::move(types)};
}

class Hazards {
 public:
  Hazards(const Program& program, const Renamings& renamings)
      : program_(program), renamings_(renamings) {}

  void run() {
    for (const Symbol* const symbol : renamings_.symbols()) {
      if (symbol->role == Role::Argument) {
        checkArgument(*symbol);
      } else if (symbol->role == Role::Attribute) {
        checkAttribute(*symbol);
      } else if (symbol->role == Role::EnumMember) {
        checkEnumMember(*symbol);
      } else if (symbol->role == Role::Class) {
        checkClass(*symbol);
      } else if (symbol->role == Role::PythonModule) {
        renamedModules_.insert(symbol->name);
      }
    }
    for (const Reference& reference : program_.references) {
      checkPath(reference);
    }
  }

 private:
  [[noreturn]] static void refuse(std::string_view noun, std::string_view name,
                                  std::string_view reason) {
    throw model::Refusal(
        concat("the ", noun, ' ', shown(name), " needs a new name, but ", reason, kRenameInPython));
  }

  // Python finds the class of a result by its whole path, and then its members by their names.
  void requireNotReturned(const Definition& type, Role role, std::string_view name) const {
    if ((type.kind == Kind::Enum || type.kind == Kind::Class) && type.isCompiled &&
        returned_.has(type)) {
      refuse(nounFor(role), name,
             concat("the model can return an object of ", shown(type.symbol->name),
                    ", which Python would then fail to convert"));
    }
  }

  static void checkArgument(const Symbol& symbol) {
    if (const std::string_view separator = digitSeparatorIn(symbol.name);
        !separator.empty() && separator != ",") {
      throw model::Refusal(concat(shown(symbol.name),
                                  " shows that it was saved under a locale that groups digits, so "
                                  "its numbers cannot be read for certain; export the model again "
                                  "in the C locale"));
    }
  }

  void checkAttribute(const Symbol& symbol) const {
    const std::string_view noun = program_.describe(symbol);
    if (symbol.isForeign) {
      refuse("assigned attribute", symbol.name, "the model does not declare it");
    }
    if (noun != nounFor(Role::Attribute)) {
      refuse("assigned attribute", symbol.name,
             concat("a ", noun, " has that name and must keep its key in the state_dict"));
    }
    if (symbol.owner != nullptr) {
      requireNotReturned(*symbol.owner, symbol.role, symbol.name);
    }
  }

  void checkEnumMember(const Symbol& symbol) {
    const Definition& type = *symbol.owner;
    if (formatted_.has(type) || nameRead_.has(type)) {
      refuse(nounFor(symbol.role), symbol.name,
             "the code can read or print it, so that could change its results");
    }
    // Members are equal if their names are, and a caller's have the names that Python gave them.
    if (passed_.has(type) && compared_.has(type)) {
      refuse(nounFor(symbol.role), symbol.name,
             "the code compares members that its caller passes, so that could change its results");
    }
    requireNotReturned(type, symbol.role, symbol.name);
    if (validityOf(symbol.name) == Validity::Malformed) {
      malformedMembers_.emplace(&type, symbol.name);
    }
  }

  void checkClass(const Symbol& symbol) const {
    if (symbol.definition->kind == Kind::Enum && formatted_.has(*symbol.definition)) {
      refuse(nounFor(symbol.role), symbol.name,
             "the code can print it with a member, so that could change its results");
    }
    requireNotReturned(*symbol.definition, symbol.role, symbol.name);
  }

  void checkPath(const Reference& reference) const {
    if (reference.definition == nullptr) {
      return;
    }
    if (const auto found = malformedMembers_.find(reference.definition);
        found != malformedMembers_.end() && !reference.isType) {
      refuse(nounFor(Role::EnumMember), found->second, "its uses cannot be told from other code");
    }
    forEachPart(reference.path.substr(0, reference.moduleSize),
                [&](std::string_view part, std::size_t /*offset*/) {
                  if (renamedModules_.contains(part)) {
                    requireNotReturned(*reference.definition, Role::PythonModule, part);
                  }
                });
  }

  const Program& program_;
  const Renamings& renamings_;
  const Reach formatted_ = observed(program_, Observation::Kind::Formatted);
  const Reach nameRead_ = observed(program_, Observation::Kind::NameRead);
  const Reach compared_ = observed(program_, Observation::Kind::Compared);
  const Reach passed_ = exchanged(program_, false);
  const Reach returned_ = exchanged(program_, true);
  std::unordered_set<std::string_view> renamedModules_;
  std::unordered_map<const Definition*, std::string_view> malformedMembers_;
};

}  // namespace

void refuseHazards(const Program& program, const Renamings& renamings) {
  if (!renamings.symbols().empty()) {
    Hazards(program, renamings).run();
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
