// Types as the code declares them.
#include <algorithm>

#include "binder.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// NOLINTBEGIN(misc-no-recursion): the parser bounds the nesting.
TypeId Binder::annotation(const Node& node, Context context) {
  const std::string_view name = spelling(node);
  if (node.kind == NodeKind::Name && name.starts_with("__torch__.")) {
    return path(name, context);
  }
  if (context == Context::TypeOfSelf) {  // PyTorch does not read it.
    return kPlainType;
  }
  switch (node.kind) {
    case NodeKind::Name:
    case NodeKind::Attribute:
      if (!isBuiltinType(name)) {
        program_.budget.append(module_.unknownTypes, rangeOf(name));
      }
      return name == "float"                                      ? kFloatType
             : name == "Any" || name == "list" || name == "tuple" ? kAnyType
                                                                  : kPlainType;
    case NodeKind::Subscript:
      return genericType(node);
    case NodeKind::Group:
    case NodeKind::Tuple:
      forEachChild(node, [&](const Node& item, std::uint32_t /*index*/) { annotation(item); });
      return kPlainType;
    case NodeKind::Omitted:
    case NodeKind::Constant:
      return kPlainType;
    default:  // The printer writes no other, so its value serves only to find the names in it.
      expression(node);
      return kAnyType;
  }
}

TypeId Binder::genericType(const Node& node) {
  std::vector<TypeId> types;
  bool takesIntegers = false;
  forEachChild(node, [&](const Node& item, std::uint32_t index) {
    if (index > 0) {
      takesIntegers |=
          item.kind == NodeKind::Name && (spelling(item) == "int" || spelling(item) == "number");
      types.push_back(annotation(item, Context::InnerType));
    }
  });
  const std::string_view name = spelling(firstChild(node));
  const bool isList = name == "List" || name == "list" || name.starts_with("BroadcastingList") ||
                      name == "Future" || name == "Await" || name == "RRef" ||
                      name == "torch.jit.Future" || name == "torch.jit._Await";
  if (name == "Optional" && types.size() == 1) {
    return types[0];
  }
  if (isList && types.size() == 1) {
    return types[0] == kPlainType ? kPlainType : program_.addType({Type::Kind::List, types[0]});
  }
  if ((name == "Dict" || name == "dict") && types.size() == 2) {
    return program_.addType({Type::Kind::Dict, types[0], types[1]});
  }
  if (name == "Tuple" || name == "tuple") {
    return tupleOf(types);
  }
  if (name == "Union") {
    const bool isFloat = !takesIntegers && !types.empty() &&
                         *std::max_element(types.begin(), types.end()) == kFloatType;
    return isFloat ? kFloatType : unknownFrom(tupleOf(types), kPlainType);
  }
  program_.budget.append(module_.unknownTypes, rangeOf(spelling(node)));
  return kPlainType;
}
// NOLINTEND(misc-no-recursion)

TypeId Binder::path(std::string_view spelled, Context context) {
  Reference& reference = program_.referenceTo(spelled, context != Context::Value);
  program_.budget.append(
      module_.paths, {&reference, static_cast<std::uint32_t>(module_.offsetOf(spelled)), context});
  return reference.type;
}

TypeId Binder::tupleOf(const std::vector<TypeId>& types) {
  if (std::all_of(types.begin(), types.end(), [](TypeId type) { return type == kPlainType; })) {
    return kPlainType;
  }
  const auto first = static_cast<std::uint32_t>(program_.items.size());
  for (const TypeId type : types) {
    program_.budget.append(program_.items, type);
  }
  return program_.addType({Type::Kind::Tuple, first, static_cast<std::uint32_t>(types.size())});
}

TypeId Binder::unknownFrom(TypeId one, TypeId other) {
  const auto [older, newer] = std::minmax(one, other);
  if (older == kAnyType || newer == kAnyType) {
    return kAnyType;
  }
  if (newer <= kFloatType) {
    return kPlainType;
  }
  const bool addsNothing = older <= kFloatType || older == newer;
  return addsNothing && program_.types[newer].kind == Type::Kind::Unknown
             ? newer
             : program_.addType({Type::Kind::Unknown, older, newer});
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
