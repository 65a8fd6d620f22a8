// Gives types to expressions, and symbols to members and to the parts of paths.
#include <algorithm>
#include <optional>
#include <utility>

#include "builtins.h"
#include "load.h"
#include "names.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Form = Occurrence::Form;
using Kind = Type::Kind;

class Linker {
 public:
  explicit Linker(Program& program) : program_(program), types_(program.types) {}

  void run() {
    // A projection can lead to a type that was declared after it, so paths come first.
    for (const Reference& reference : program_.references) {
      types_[reference.type] =
          types_[reference.definition != nullptr ? reference.definition->symbol->type
                 : reference.outcome == Reference::Outcome::Native ? kPlainType
                                                                   : kAnyType];
    }
    for (Type& type : types_) {
      type = type.kind > Kind::Path ? projected(type) : type;
    }
    for (const Access& access : program_.accesses) {
      bindAccess(access);
    }
    findLostPoints();
    for (Symbol& symbol : program_.symbols) {
      settle(symbol);
    }
    for (Module& module : program_.modules) {
      for (const PathUse& use : module.paths) {
        bindParts(module, use);
      }
      std::stable_sort(
          module.occurrences.begin(), module.occurrences.end(),
          [](const auto& one, const auto& other) { return one.nameStart() < other.nameStart(); });
      std::stable_sort(
          module.misprints.begin(), module.misprints.end(),
          [](const auto& one, const auto& other) { return one.range.start < other.range.start; });
    }
  }

 private:
  Type projected(const Type& type) const {
    const Type& base = types_[type.a];
    const Definition* const definition = program_.definitionOf(type.a);
    if (type.kind == Kind::Merged) {
      const bool isSame = definition != nullptr
                              ? definition == program_.definitionOf(type.b)
                              : base.kind == Kind::Float && types_[type.b].kind == Kind::Float;
      return isSame ? base : Type{Kind::Unknown, type.a, type.b};
    }
    if (type.kind == Kind::ResultOf && definition != nullptr) {
      return definition->kind == Definition::Kind::Function ? types_[definition->result] : base;
    }
    if (type.kind == Kind::MemberOf && definition != nullptr) {
      const Symbol* const member = definition->members.find(program_.memberNames[type.b]);
      return types_[definition->kind == Definition::Kind::Enum ? kPlainType
                    : member != nullptr                        ? member->type
                                                               : kAnyType];
    }
    if (const TypeId item = type.kind == Kind::ItemOf
                                ? itemOf(type.a, base.kind == Kind::Dict ? 1 : type.b)
                                : kAnyType;
        item != kAnyType) {
      return types_[item];
    }
    return base.kind <= Kind::Any ? base : Type{Kind::Unknown, type.a, type.a};
  }

  // kAnyType if it is not known.
  TypeId itemOf(TypeId id, std::uint32_t index) const {
    const Type& type = types_[id];
    if (const Definition* const tuple = program_.definitionOf(id)) {
      return index < tuple->parameters.size() ? tuple->parameters[index]->type : kAnyType;
    }
    return type.kind == Kind::List                      ? type.a
           : type.kind == Kind::Dict                    ? (index == 0 ? type.a : type.b)
           : type.kind == Kind::Tuple && index < type.b ? program_.items[type.a + index]
                                                        : kAnyType;
  }

  void bindAccess(const Access& access) {
    Symbol*& symbol = access.module->occurrences[access.occurrence].symbol;
    const Definition* const owner = program_.definitionOf(access.object);
    if (Symbol* const member = owner != nullptr ? owner->members.find(symbol->name) : nullptr) {
      symbol = member;
    } else if (const Kind kind = types_[access.object].kind;
               kind != Kind::Any && kind != Kind::Unknown) {
      symbol = &program_.standIn(symbol->name, symbol->role, true);
    }
  }

  void findLostPoints() {
    for (const Expectation& expectation : program_.expectations) {
      match(expectation);
    }
    for (const Call& call : program_.calls) {
      const Definition* const callee = program_.definitionOf(call.callee);
      std::size_t index = callee != nullptr && callee->symbol->role == Role::Method;
      for (const Call::Argument& argument : call.positional) {
        if (callee != nullptr && index < callee->parameters.size()) {
          match({call.module, argument.literal, callee->parameters[index++]->type});
        }
      }
    }
  }

  // A value has one type wherever it goes, so the first declaration that tells is enough.
  void match(const Expectation& whole) {
    if (whole.literal == kNoLiteral) {
      return;
    }
    struct Step {
      LiteralId literal;
      TypeId type;
      std::size_t picks;  // The type is that of an element this many lists down.
    };
    using Shape = LargeLiteral::Kind;
    for (std::vector<Step> pending = {{whole.literal, whole.type, 0}}; !pending.empty();) {
      const auto [id, type, picks] = pending.back();
      pending.pop_back();
      if (const Kind kind = types_[type].kind;
          kind == Kind::Plain || kind == Kind::Any || kind == Kind::Unknown) {
        continue;
      }
      const auto [shape, a, b] = std::exchange(program_.literals[id], {Shape::Absent});
      if (shape == Shape::Both) {
        pending.insert(pending.end(), {{a, type, picks}, {b, type, picks}});
      } else if (shape == Shape::Picked || (shape == Shape::Element && picks > 0)) {
        pending.push_back({a, type, shape == Shape::Picked ? picks + 1 : picks - 1});
      } else if ((shape == Shape::Item || shape == Shape::Element) && picks == 0) {
        pending.push_back({a, itemOf(type, b), 0});
      } else if (shape == Shape::Integer && types_[type].kind == Kind::Float) {
        program_.budget.append(whole.module->misprints, {Misprint::Kind::LostPoint, {a, b}});
      }
    }
  }

  void settle(Symbol& symbol) {
    program_.groupsDigits |= symbol.role == Role::Argument && !isValid(symbol.name) &&
                             digitSeparatorIn(symbol.name) == ",";
    if (symbol.shadows == Symbol::Shadows::Nothing) {
      return;
    }
    const Definition& inner = symbol.definition != nullptr ? *symbol.definition : *symbol.owner;
    if (symbol.shadows == Symbol::Shadows::Builtin &&
        !inner.module->isCompiledAt(inner.range.start)) {
      symbol.shadows = Symbol::Shadows::Nothing;
    } else if (symbol.definition != nullptr && isValid(symbol.name)) {
      add(*inner.module, symbol, inner.module->offsetOf(symbol.name), Form::Name);
    }
  }

  void add(Module& module, Symbol& symbol, std::size_t start, Form form) {
    program_.addOccurrence(module, symbol, {start, start + symbol.name.size()}, form);
  }

  // PyTorch looks up a whole type by its text, so a path such as `a-b.C` there only has to parse.
  // Its unpickler refuses the `-` wherever the name crosses the end of its buffer.
  static bool isTolerated(const Module& module, const PathUse& use) {
    return module.kind != Module::Kind::PickledClass &&
           (use.context >= PathUse::Context::WholeType || !module.isCompiledAt(use.start)) &&
           isOneExpression(use.reference->path);
  }

  void bindParts(Module& module, const PathUse& use) {
    const Reference& reference = *use.reference;
    if (reference.outcome == Reference::Outcome::Native) {
      return;
    }
    const Definition* const definition = reference.definition;
    std::optional<Form> form;
    forEachPart(reference.path, [&](std::string_view part, std::size_t offset) {
      const bool isBeyondModule = definition != nullptr && offset > reference.moduleSize;
      Symbol* symbol = !isBeyondModule                      ? nullptr
                       : offset == reference.moduleSize + 1 ? definition->symbol
                                                            : definition->members.find(part);
      if (!isValid(part)) {
        form = form ? *form : isTolerated(module, use) ? Form::Tolerated : Form::Name;
        symbol = symbol != nullptr ? symbol : &program_.standIn(part, Role::PythonModule);
        add(module, *symbol, use.start + offset, *form);
      } else if (symbol != nullptr && symbol->shadows != Symbol::Shadows::Nothing) {
        add(module, *symbol, use.start + offset, Form::Tolerated);
      }
    });
  }

  Program& program_;
  std::deque<Type>& types_;
};

}  // namespace

void link(Program& program) {
  Linker(program).run();
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
