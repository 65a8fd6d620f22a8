// Expressions, and what can be known of their types before other modules are read.
#include <algorithm>
#include <charconv>
#include <utility>

#include "binder.h"
#include "names.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using syntax::NodeKind;

bool extendsFirstChild(NodeKind kind) {
  return kind == NodeKind::Attribute || kind == NodeKind::Call || kind == NodeKind::Subscript ||
         kind == NodeKind::Binary;
}

bool formats(std::string_view name) {
  return name == "str" || name == "print" || name == "format" || name == "percentFormat";
}

bool compares(std::string_view name) {
  return name == "eq" || name == "ne" || name == "__contains__" || name == "index" ||
         name == "count" || name == "remove";
}

// In the list or the dictionary that is their first.
bool storesLastArgument(std::string_view name) {
  return name == "append" || name == "insert" || name == "_set_item" || name == "setdefault";
}

// Their result holds nothing of their arguments.
bool givesPlainResult(std::string_view name) {
  return formats(name) || name == "len" || name == "eq" || name == "ne" || name == "range";
}

}  // namespace

// NOLINTBEGIN(misc-no-recursion): the parser bounds the nesting.

// A chain such as `a.b(c)[d] + e` nests to the left with no bound, so it is walked in a loop.
Binder::Value Binder::expression(const Node& node) {
  const std::size_t base = pending_.size();
  const Node* head = &node;
  for (; extendsFirstChild(head->kind); head = &firstChild(*head)) {
    push(*head);
  }
  Value value = head->kind == NodeKind::Name ? chainHead(*head, base) : operand(*head);
  while (pending_.size() > base) {
    const Node& link = pop();
    if (link.kind == NodeKind::Attribute) {
      const bool isCalled = pending_.size() > base && pending_.back()->kind == NodeKind::Call;
      if (nameOf(link) == "name") {
        observe(Observation::Kind::NameRead, value.type);
      }
      value = {member(value.type, nameOf(link), spelling(link), Form::Read, isCalled)};
    } else if (link.kind == NodeKind::Call) {
      value = call(link, value);
    } else if (link.kind == NodeKind::Subscript) {
      value = subscript(link, value);
    } else {
      value = {unknownFrom(value.type, expression(lastChild(link)).type)};
      observe(Observation::Kind::Compared, value.type);
    }
  }
  return value;
}

// The printer calls a variable or its method only in parentheses, apart from `tolist`. So a name
// that is called directly means the builtin, whatever PyTorch would find. Takes that call too.
Binder::Value Binder::chainHead(const Node& node, std::size_t base) {
  const std::string_view name = spelling(node);
  if (name.starts_with("__torch__.")) {
    useBuiltin("__torch__");
    return {path(name, Context::Value)};
  }
  if (pending_.size() == base || builtinCalled(name) == 0) {
    return variable(name);
  }
  if (pending_.back()->kind == NodeKind::Call) {
    useBuiltin(name);
    return builtinCall(name, pop());
  }
  if (name == "CONSTANTS" && pending_.back()->kind == NodeKind::Attribute) {
    useBuiltin(name);
    digitGroups(nameOf(pop()));
    return {program_.typeOfConstants};
  }
  std::size_t end = pending_.size();
  while (end > base && pending_[end - 1]->kind == NodeKind::Attribute) {
    --end;
  }
  const bool isCalled = end > base && pending_[end - 1]->kind == NodeKind::Call;
  if (!isCalled || (name != "ops" && name != "torch") || nameOf(*pending_[end]) == "tolist") {
    return variable(name);
  }
  useBuiltin(name);
  const std::string_view called = nameOf(*pending_[end]);
  if (name == "ops") {
    program_.budget.append(module_.operators, {nameOf(*pending_.back()), called});
  }
  for (; pending_.size() > end; pop()) {
    if (const std::string_view part = nameOf(*pending_.back()); !isValid(part)) {
      member(kPlainType, part, spelling(*pending_.back()), Form::Read);
    }
  }
  return operatorCall(called, pop());
}

Binder::Value Binder::variable(std::string_view name) {
  if (const auto found = body_.locals.find(name); found != body_.locals.end()) {
    if (found->second.symbol != nullptr) {
      record(*found->second.symbol, name);
    }
    return found->second.value;
  }
  if (builtinCalled(name) != 0) {
    useBuiltin(name);
    return {};
  }
  if (!isValid(name)) {
    localCalled(name, Role::Variable);
  }
  return {kAnyType};
}

Binder::Value Binder::operand(const Node& node) {
  switch (node.kind) {
    case NodeKind::Number:
      return number(node);
    case NodeKind::String:
      strings(node);
      return {};
    case NodeKind::Constant:
    case NodeKind::Ellipsis:
      // A variable can be called NoneType or Ellipsis.
      return spelling(node).size() == 8 && body_.locals.contains(spelling(node))
                 ? variable(spelling(node))
                 : Value{};
    case NodeKind::Group:
    case NodeKind::Unary:
      return expression(lastChild(node));
    case NodeKind::Tuple:
    case NodeKind::List:
    case NodeKind::Dict:
      return collection(node);
    default: {
      TypeId type = kPlainType;
      forEachChild(node, [&](const Node& child, std::uint32_t /*index*/) {
        type = unknownFrom(type, expression(child).type);
      });
      return {type};
    }
  }
}

Binder::Value Binder::collection(const Node& node) {
  std::vector<TypeId> types;
  TypeId merged[2] = {};  // Of a dictionary's keys and values.
  LiteralId literal = kNoLiteral;
  forEachChild(node, [&](const Node& item, std::uint32_t index) {
    const Value value = expression(item);
    index = node.kind == NodeKind::Tuple ? index : node.kind == NodeKind::Dict ? index % 2 : 0;
    if (node.kind == NodeKind::Tuple) {
      types.push_back(value.type);
    } else if (value.type != kPlainType) {
      merged[index] = merged[index] == kPlainType
                          ? value.type
                          : program_.addType({Type::Kind::Merged, merged[index], value.type});
    }
    if (value.literal != kNoLiteral) {
      const auto kind =
          node.kind == NodeKind::List ? LargeLiteral::Kind::Element : LargeLiteral::Kind::Item;
      literal = both(literal, program_.addLiteral({kind, value.literal, index}));
    }
  });
  if (merged[0] == kPlainType && merged[1] == kPlainType) {
    return {tupleOf(types), literal};
  }
  const Type::Kind kind = node.kind == NodeKind::Dict ? Type::Kind::Dict : Type::Kind::List;
  return {program_.addType({kind, merged[0], merged[1]}), literal};
}

Binder::Value Binder::builtinCall(std::string_view name, const Node& node) {
  const Node& second = lastChild(node);
  std::size_t count = 0;
  forEachChild(node, [&](const Node& /*child*/, std::uint32_t index) { count = index; });
  if (name == "uninitialized" && count == 1) {
    return {annotation(lastChild(node))};
  }
  if ((name == "annotate" || name == "unchecked_cast") && count == 2) {
    const TypeId type = annotation(previous(second));
    const Value value = expression(second);
    expect(name == "annotate" ? value : Value{}, type);
    return {type};
  }
  if (name == "isinstance" && count == 2) {
    expression(previous(second));
    annotation(second);
    return {};
  }
  if (name == "getattr" && count == 2 && second.kind == NodeKind::String) {
    const TypeId object = expression(previous(second)).type;
    const auto [attribute, form] = quotedName(second);
    return {member(object, attribute, spelling(second), form)};
  }
  return operatorCall(name, node);
}

Binder::Value Binder::argument(const Node& node) {
  if (node.kind != NodeKind::KeywordArgument) {
    return expression(node);
  }
  if (!isValid(nameOf(node))) {
    record(program_.standIn(nameOf(node), Role::Argument), nameOf(node));
  }
  return expression(lastChild(node));
}

Binder::Value Binder::operatorCall(std::string_view name, const Node& node) {
  TypeId held = kPlainType;
  Value first;
  Value last;
  forEachChild(node, [&](const Node& child, std::uint32_t index) {
    if (index > 0) {
      last = argument(child);
      first = index == 1 ? last : first;
      held = unknownFrom(held, last.type);
    }
  });
  if (last.literal != kNoLiteral && storesLastArgument(name)) {
    expect(last, itemOf(first.type, kUnknownIndex));
  }
  if (name == "float") {
    return {kFloatType};
  }
  if (held == kPlainType) {
    return {};
  }
  if (formats(name) || compares(name)) {
    observe(formats(name) ? Observation::Kind::Formatted : Observation::Kind::Compared, held);
  }
  return {givesPlainResult(name) ? kPlainType : held};
}

Binder::Value Binder::call(const Node& node, Value callee) {
  const Node& target = firstChild(node);
  Call made{&module_, callee.type, target.kind == NodeKind::Attribute ? nameOf(target) : "", {}};
  std::size_t count = 0;
  bool hasLiteral = false;
  forEachChild(node, [&](const Node& /*child*/, std::uint32_t index) { count = index; });
  forEachChild(node, [&](const Node& child, std::uint32_t index) {
    const LiteralId literal = index == 0 ? kNoLiteral : argument(child).literal;
    hasLiteral |= literal != kNoLiteral;
    // A lone argument is never keyword-only, so only a literal makes it matter.
    if (index > 0 && child.kind != NodeKind::KeywordArgument && (count > 1 || hasLiteral)) {
      program_.budget.append(made.positional, {tree_.tokens[child.firstToken].start, literal});
    }
  });
  if (!made.positional.empty()) {
    program_.budget.append(program_.calls, std::move(made));
  }
  return {callee.type <= kAnyType ? callee.type
                                  : program_.addType({Type::Kind::ResultOf, callee.type})};
}

Binder::Value Binder::subscript(const Node& node, Value object) {
  forEachChild(node, [&](const Node& child, std::uint32_t index) {
    index > 0 ? expression(child) : Value{};
  });
  const Node& index = lastChild(node);
  if (index.kind == NodeKind::Slice) {
    return {unknownFrom(object.type, object.type)};
  }
  std::uint32_t position = kUnknownIndex;
  if (const std::string_view digits = spelling(index); index.kind == NodeKind::Number) {
    std::from_chars(digits.data(), digits.data() + digits.size(), position);
  }
  return {itemOf(object.type, position),
          object.literal == kNoLiteral
              ? kNoLiteral
              : program_.addLiteral({LargeLiteral::Kind::Picked, object.literal})};
}
// NOLINTEND(misc-no-recursion)

TypeId Binder::member(TypeId object, std::string_view name, std::string_view spelled, Form form,
                      bool isCalled) {
  if (!isValid(name)) {
    const auto occurrence = static_cast<std::uint32_t>(module_.occurrences.size());
    record(program_.standIn(name, isCalled ? Role::Method : Role::Attribute), spelled, form);
    program_.budget.append(program_.accesses, {&module_, occurrence, object});
  }
  if (object <= kAnyType) {
    return object;
  }
  const auto index = static_cast<std::uint32_t>(program_.memberNames.size());
  program_.budget.append(program_.memberNames, name);
  return program_.addType({Type::Kind::MemberOf, object, index});
}

TypeId Binder::itemOf(TypeId type, std::uint32_t index) {
  return type <= kAnyType ? type : program_.addType({Type::Kind::ItemOf, type, index});
}

void Binder::observe(Observation::Kind kind, TypeId type) {
  if (type != kPlainType) {
    program_.budget.append(program_.observations, {kind, type});
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
