// The new names that would change what a model does.
#include <algorithm>
#include <unordered_set>
#include <utility>
#include <vector>

#include "model/program/names.h"
#include "model/words.h"
#include "renamings.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Kind = Definition::Kind;

// The classes of all that some values can hold.
class Reach {
 public:
  // The code can call an object's methods, and Python converts only its attributes.
  enum class Through { Attributes, AllMembers };

  Reach(const Program& program, std::vector<TypeId> types, Through through)
      : program_(program), through_(through), pending_(std::move(types)) {
    std::vector<bool> isReached(program.types.size());
    // Many types can stand for one tuple, so its first item's index marks it.
    std::unordered_set<std::uint32_t> tuples;
    while (!pending_.empty()) {
      const TypeId id = pending_.back();
      pending_.pop_back();
      const auto [kind, a, b] = program.types[id];
      if (isReached[id] || (kind == Type::Kind::Tuple && !tuples.insert(a).second)) {
        continue;
      }
      isReached[id] = true;
      isEverything_ |= kind == Type::Kind::Any;
      if (kind == Type::Kind::Tuple) {
        pending_.insert(pending_.end(), program.items.begin() + a, program.items.begin() + a + b);
      } else if (kind != Type::Kind::Definition) {
        pending_.insert(pending_.end(), {a, b});
      } else if (definitions_.insert(&program.definitions[a]).second) {
        enter(program.definitions[a]);
      }
    }
  }

  bool has(const Definition& definition) const {
    return isEverything_ || definitions_.contains(&definition);
  }

 private:
  void enter(const Definition& definition) {
    pending_.push_back(definition.result);
    for (const Symbol* const member : definition.members.symbols) {
      if (member->role != Role::Method || through_ == Through::AllMembers) {
        pending_.push_back(member->type);
      }
    }
    // An interface can hold any class that has its first method.
    if (definition.kind == Kind::Interface && !definition.members.symbols.empty()) {
      const std::vector<TypeId> classes =
          std::exchange(classesWithMethod()[definition.members.symbols[0]->name], {});
      pending_.insert(pending_.end(), classes.begin(), classes.end());
    }
  }

  std::unordered_map<std::string_view, std::vector<TypeId>>& classesWithMethod() {
    if (classesWithMethod_.empty()) {
      for (const Symbol& symbol : program_.symbols) {
        if (symbol.role == Role::Method && symbol.owner != nullptr &&
            symbol.owner->kind == Kind::Class) {
          classesWithMethod_[symbol.name].push_back(symbol.owner->symbol->type);
        }
      }
    }
    return classesWithMethod_;
  }

  const Program& program_;
  Through through_;
  std::vector<TypeId> pending_;
  std::unordered_map<std::string_view, std::vector<TypeId>> classesWithMethod_;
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
  return {program, std::move(types), Reach::Through::AllMembers};
}

enum class Direction { Passed, Returned };
enum class Callee { TopModule, AnyModule };

// What methods take from a caller in Python, or return to it.
Reach exchanged(const Program& program, Direction direction, Callee callee) {
  std::unordered_set<const Definition*> tops;
  for (const Reference* const root : program.roots) {
    tops.insert(root->definition);
  }
  std::vector<TypeId> types;
  for (const Definition& method : program.definitions) {
    const Definition* const owner = method.symbol->owner;
    if (owner == nullptr || method.symbol->name == "__getstate__" ||
        method.symbol->name == "__setstate__" ||
        !(callee == Callee::TopModule ? tops.contains(owner) : owner->kind == Kind::Module)) {
      continue;
    }
    if (direction == Direction::Returned) {
      types.push_back(method.result);
      continue;
    }
    for (std::size_t index = 1; index < method.parameters.size(); ++index) {
      types.push_back(method.parameters[index]->type);
    }
  }
  return {program, std::move(types), Reach::Through::Attributes};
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
    if (symbol.owner == nullptr) {
      return;
    }
    requireNotReturned(*symbol.owner, symbol.role, symbol.name);
    if (symbol.owner->kind == Kind::Class && passed_.has(*symbol.owner)) {
      refuse(noun, symbol.name, "PyTorch looks for it by name in each object that a caller passes");
    }
  }

  void checkEnumMember(const Symbol& symbol) {
    const Definition& type = *symbol.owner;
    if (formatted_.has(type) || nameRead_.has(type)) {
      refuse(nounFor(symbol.role), symbol.name,
             "the code can read or print it, so that could change its results");
    }
    // Members are equal if their names are, and a caller's have the names that Python gave them.
    if (passedToAny_.has(type) && compared_.has(type)) {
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
  const Reach returned_ = exchanged(program_, Direction::Returned, Callee::TopModule);
  const Reach passed_ = exchanged(program_, Direction::Passed, Callee::TopModule);
  // A call that would give a wrong result, and not an error, counts on submodules too.
  const Reach passedToAny_ = exchanged(program_, Direction::Passed, Callee::AnyModule);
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
