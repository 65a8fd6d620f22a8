// Statements, and the scopes of local variables.
#include <utility>

#include "binder.h"
#include "names.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// NOLINTBEGIN(misc-no-recursion): the parser bounds the nesting.
void Binder::block(const Node& node) {
  forEachChild(node, [&](const Node& child, std::uint32_t /*index*/) { statement(child); });
}

void Binder::statement(const Node& node) {
  const Node& last = lastChild(node);
  const Builtins before = body_.shadowed;
  switch (node.kind) {
    case NodeKind::Assignment:
      return assignment(node);
    case NodeKind::AnnotatedAssignment: {
      const TypeId type = annotation(previous(last));
      expect(expression(last), type);
      return assign(firstChild(node), {type}, true);
    }
    case NodeKind::AugmentedAssignment:
      expression(last);
      return assign(firstChild(node), {});
    case NodeKind::Return: {
      const Value value = expression(last);
      if (!body_.declaresResult) {
        body_.result = unknownFrom(body_.result, value.type);
      }
      return expect(value, body_.result);
    }
    case NodeKind::If:
      return ifStatement(node);
    // What a loop defines ends with it.
    case NodeKind::While:
      condition(previous(last));
      block(last);
      body_.shadowed = before;
      return;
    case NodeKind::For: {
      const TypeId item = itemOf(expression(previous(last)).type, kUnknownIndex);
      forEachChild(firstChild(node), [&](const Node& target, std::uint32_t /*index*/) {
        assign(target, {unknownFrom(item, item)});
      });
      block(last);
      body_.shadowed = before;
      return;
    }
    // `with` opens no scope.
    case NodeKind::With:
      return block(node);
    case NodeKind::WithItem: {
      const TypeId enter = member(expression(previous(last)).type, "__enter__", {}, Form::Quoted);
      return assign(last, {program_.addType({Type::Kind::ResultOf, enter})});
    }
    case NodeKind::Block:
      return block(node);
    case NodeKind::Function:
      return closure(node);
    default:
      return forEachChild(node,
                          [&](const Node& child, std::uint32_t /*index*/) { expression(child); });
  }
}

// A variable outlives an `if` only where every branch defines it.
void Binder::ifStatement(const Node& node) {
  const Builtins before = body_.shadowed;
  Builtins inEveryBranch = ~Builtins{0};
  const Node* branch = &node;
  for (; branch->kind == NodeKind::If; branch = &lastChild(*branch)) {
    const Node& body = previous(lastChild(*branch));
    condition(previous(body));
    block(body);
    inEveryBranch &= std::exchange(body_.shadowed, before);
  }
  block(*branch);
  body_.shadowed &= inEveryBranch;
}

void Binder::condition(const Node& node) {
  expression(node);
  useBuiltin("bool");  // The compiler passes each condition to it.
}

// The printer writes one for each `fork`. It stands for what it returns.
void Binder::closure(const Node& node) {
  const Node& result = previous(previous(lastChild(node)));
  const Builtins shadowed = body_.shadowed;
  const bool declaresResult = std::exchange(body_.declaresResult, result.kind != NodeKind::Omitted);
  parameters(previous(result), false, nullptr);
  const TypeId outerResult = std::exchange(body_.result, annotation(result));
  block(lastChild(node));
  body_.shadowed = shadowed;
  body_.declaresResult = declaresResult;
  const TypeId returned = std::exchange(body_.result, outerResult);
  assignLocal(nameOf(node), Role::Function, {unknownFrom(returned, returned)}, false);
}

void Binder::assignment(const Node& node) {
  const Node& value = lastChild(node);
  // The results of an `if` or a loop are assigned pairwise: `a, b = 1, c`.
  if (const Node& targets = previous(value); value.kind == NodeKind::Tuple &&
                                             targets.kind == NodeKind::Tuple &&
                                             &targets == &firstChild(node)) {
    std::vector<Value> values;
    forEachChild(value, [&](const Node& item, std::uint32_t /*index*/) {
      values.push_back(expression(item));
    });
    return forEachChild(targets, [&](const Node& target, std::uint32_t index) {
      assign(target, index < values.size() ? values[index] : Value{kAnyType});
    });
  }
  const Value assigned = expression(value);
  forEachChild(node, [&](const Node& target, std::uint32_t /*index*/) {
    if (&target != &value) {
      assign(target, assigned);
    }
  });
}

void Binder::assign(const Node& target, Value value, bool isDeclaration) {
  const std::string_view name = spelling(target);
  if ((target.kind == NodeKind::Name && !name.starts_with("__torch__.")) || name == "Ellipsis" ||
      name == "NoneType") {
    assignLocal(name, Role::Variable, value, isDeclaration);
  } else if (target.kind == NodeKind::Attribute) {
    const TypeId object = expression(lastChild(target)).type;
    expect(value, member(object, nameOf(target), nameOf(target), Form::Write));
  } else if (target.kind == NodeKind::Group) {
    assign(lastChild(target), value);
  } else if (target.kind == NodeKind::Tuple) {
    forEachChild(target, [&](const Node& item, std::uint32_t index) {
      assign(item, {itemOf(value.type, index)});
    });
  } else {
    expression(target);
  }
}
// NOLINTEND(misc-no-recursion)

// Records this occurrence of it.
Binder::Local& Binder::localCalled(std::string_view name, Role role) {
  const auto [entry, isNew] = body_.locals.try_emplace(name);
  Local& local = entry->second;
  if (isNew) {
    program_.budget.spend(Budget::kPerHashEntry);
    if (!isValid(name) || builtinCalled(name) != 0) {
      local.symbol = &program_.budget.append(program_.symbols, {name, role, body_.definition});
    }
  }
  if (local.symbol != nullptr) {
    record(*local.symbol, name);
  }
  return local;
}

Binder::Local& Binder::assignLocal(std::string_view name, Role role, Value value,
                                   bool isDeclaration) {
  Local& local = localCalled(name, role);
  if (local.symbol != nullptr) {
    body_.shadowed |= builtinCalled(name);
  }
  TypeId& type = local.value.type;
  if (isDeclaration) {
    local.isDeclared = true;
    local.value = value;
  } else if (local.isDeclared) {
    expect(value, type);
  } else {
    // Whatever is assigned to one variable has one type.
    expect(value, type);
    expect(local.value, value.type);
    type = type == kPlainType || type == value.type ? value.type
           : value.type == kPlainType               ? type
                                      : program_.addType({Type::Kind::Merged, type, value.type});
    local.value.literal = both(local.value.literal, value.literal);
  }
  return local;
}

void Binder::useBuiltin(std::string_view name) {
  const Builtins builtin = builtinCalled(name);
  body_.used |= builtin;
  if ((body_.shadowed & builtin) != 0) {
    body_.locals.at(name).symbol->shadows = Symbol::Shadows::Builtin;
  }
}

void Binder::expect(Value value, TypeId type) {
  if (value.literal != kNoLiteral && type != kPlainType) {
    program_.budget.append(program_.expectations, {&module_, value.literal, type});
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
