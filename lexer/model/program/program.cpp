#include "program.h"

#include <algorithm>
#include <utility>

#include "names.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

std::string_view nounFor(Role role) {
  constexpr std::string_view kNouns[] = {"Python module", "class",       "function",  "method",
                                         "argument",      "variable",    "attribute", "field",
                                         "constant",      "enum member", "symbol"};
  return kNouns[static_cast<std::size_t>(role)];
}

void Scope::close() {
  std::stable_sort(symbols.begin(), symbols.end(), [](const Symbol* left, const Symbol* right) {
    return left->name < right->name;
  });
}

Symbol* Scope::find(std::string_view name) const {
  const auto after = std::partition_point(symbols.begin(), symbols.end(),
                                          [&](const Symbol* one) { return one->name <= name; });
  return after != symbols.begin() && after[-1]->name == name ? after[-1] : nullptr;
}

bool Definition::hasOwnState() const {
  return members.find("__getstate__") != nullptr && members.find("__setstate__") != nullptr;
}

bool Occurrence::isMisread() const {
  return form == Form::Name || form == Form::Read || form == Form::Write
             ? !isValid(symbol->name)
             : form != Form::Tolerated && form != Form::Quoted;
}

bool Module::isCompiledAt(std::size_t offset) const {
  const auto found =
      std::partition_point(definitions.begin(), definitions.end(),
                           [&](const Definition* one) { return one->range.end <= offset; });
  return kind != Kind::Code || (found != definitions.end() && (*found)->isCompiled);
}

TypeId Program::addType(Type type) {
  budget.append(types, type);
  return static_cast<TypeId>(types.size() - 1);
}

LiteralId Program::addLiteral(LargeLiteral literal) {
  budget.append(literals, literal);
  return static_cast<LiteralId>(literals.size() - 1);
}

void Program::addOccurrence(Module& module, Symbol& symbol, Range range, Occurrence::Form form) {
  Occurrence& occurrence = budget.append(module.occurrences, {});
  occurrence.symbol = &symbol;
  occurrence.start = static_cast<std::uint32_t>(range.start);
  occurrence.size = range.end - range.start;
  occurrence.form = form;
}

std::string_view Program::keep(std::string text) {
  budget.spend(text.size());
  return budget.append(strings_, std::move(text));
}

Reference& Program::referenceTo(std::string_view path, bool isType) {
  Reference*& reference = referencesByPath_[isType][path];
  if (reference == nullptr) {
    budget.spend(Budget::kPerHashEntry);
    const TypeId type = addType({Type::Kind::Path, static_cast<std::uint32_t>(references.size())});
    reference = &budget.append(references, {path, isType, Reference::Outcome::Pending, type});
  }
  return *reference;
}

Symbol& Program::standIn(std::string_view name, Role role, bool isForeign) {
  Symbol*& symbol = standIns_[{name, role, isForeign}];
  if (symbol == nullptr) {
    budget.spend(Budget::kPerHashEntry);
    symbol = &budget.append(symbols, {name, role});
    symbol->isForeign = isForeign;
  }
  return *symbol;
}

const Definition* Program::definitionOf(TypeId type) const {
  return types[type].kind == Type::Kind::Definition ? &definitions[types[type].a] : nullptr;
}

std::string_view Program::describe(const Symbol& symbol) const {
  const Definition* const type = definitionOf(symbol.type);
  if (symbol.role == Role::Attribute && type != nullptr &&
      (type->kind == Definition::Kind::Module || type->kind == Definition::Kind::ModuleInterface)) {
    return "submodule";
  }
  return symbol.state == Symbol::State::Parameter ? "parameter"
         : symbol.state == Symbol::State::Buffer  ? "buffer"
                                                  : nounFor(symbol.role);
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
