// Classes, their members, and the signatures of functions.
#include "binder.h"
#include "names.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

Definition::Kind kindWithBase(std::string_view base) {
  return base == "Module"            ? Definition::Kind::Module
         : base == "NamedTuple"      ? Definition::Kind::NamedTuple
         : base == "Enum"            ? Definition::Kind::Enum
         : base == "Interface"       ? Definition::Kind::Interface
         : base == "ModuleInterface" ? Definition::Kind::ModuleInterface
                                     : Definition::Kind::Class;
}

// The importer gives these a meaning of its own in a class.
bool isReserved(std::string_view name) {
  return name == "__parameters__" || name == "__buffers__" || name == "__annotations__" ||
         name == "__forward_hooks__" || name == "__forward_pre_hooks__";
}

}  // namespace

void Binder::bindCode() {
  // The subtrees that are complete, from the last to the first.
  for (std::size_t end = tree_.nodes.size() - module_.isWhole; end > 0;) {
    push(tree_.nodes[end - 1]);
    end -= tree_.nodes[end - 1].size;
  }
  std::size_t nextToken = 0;
  while (!pending_.empty() && pending_.back()->firstToken == nextToken) {
    const Node& node = pop();
    if (node.kind == NodeKind::Class) {
      classDefinition(node);
    } else if (node.kind == NodeKind::Function) {
      function(node, nullptr);
    }
    nextToken = node.endToken;
  }
  module_.scope.close();
  unparsedTokens(nextToken);
}

void Binder::unparsedTokens(std::size_t first) {
  for (std::size_t index = first; index < tree_.tokens.size(); ++index) {
    const auto [kind, start, end] = tree_.tokens[index];
    if (const std::string_view name = text_.substr(start, end - start);
        kind == TK_IDENT && !isValid(name) && !name.starts_with("__torch__.")) {
      record(program_.standIn(name, Role::Unparsed), name);
    }
  }
}

Symbol& Binder::declare(std::string_view name, Role role, Definition* owner) {
  Symbol& symbol = program_.budget.append(program_.symbols, {name, role, owner});
  program_.budget.append((owner != nullptr ? owner->members : module_.scope).symbols, &symbol);
  return symbol;
}

void Binder::record(Symbol& symbol, std::string_view spelled, Form form) {
  program_.addOccurrence(module_, symbol, rangeOf(spelled), form);
}

Definition& Binder::define(const Node& node, Definition::Kind kind, Definition* owner) {
  const std::string_view name = nameOf(node);
  const Role role = kind != Definition::Kind::Function ? Role::Class
                    : owner != nullptr                 ? Role::Method
                                                       : Role::Function;
  Symbol& symbol = declare(name, role, owner);
  if (!isValid(name)) {
    record(symbol, name);
  }
  symbol.type = program_.addType(
      {Type::Kind::Definition, static_cast<std::uint32_t>(program_.definitions.size())});
  symbol.definition = &program_.budget.append(program_.definitions,
                                              {kind, &symbol, &module_, rangeOf(spelling(node))});
  if (owner == nullptr) {
    program_.budget.append(module_.definitions, symbol.definition);
  }
  return *symbol.definition;
}

void Binder::classDefinition(const Node& node) {
  const Node& body = lastChild(node);
  Definition& owner = define(node, kindWithBase(spelling(previous(body))), nullptr);
  std::vector<const Node*> lists;
  forEachChild(body, [&](const Node& child, std::uint32_t /*index*/) {
    if (child.kind == NodeKind::Method) {
      function(child, &owner);
    } else if (child.kind == NodeKind::Assignment && owner.kind != Definition::Kind::Enum &&
               isReserved(spelling(firstChild(child)))) {
      lists.push_back(&child);
    } else {
      classMember(child, owner);
    }
  });
  owner.members.close();
  for (const Node* const list : lists) {
    listOfMembers(*list, owner);
  }
}

// The parameters, the buffers or the hooks, each as a string.
void Binder::listOfMembers(const Node& node, Definition& owner) {
  const std::string_view list = spelling(firstChild(node));
  forEachChild(lastChild(node), [&](const Node& item, std::uint32_t /*index*/) {
    if (item.kind != NodeKind::String) {
      return;
    }
    const auto [name, form] = quotedName(item);
    Symbol* const declared = owner.members.find(name);
    Symbol& symbol =
        declared != nullptr ? *declared : program_.standIn(name, Role::Attribute, true);
    if (!isValid(name)) {
      record(symbol, spelling(item), form);
    }
    symbol.state = list == "__parameters__" ? Symbol::State::Parameter
                   : list == "__buffers__"  ? Symbol::State::Buffer
                                            : Symbol::State::None;
  });
}

void Binder::classMember(const Node& node, Definition& owner) {
  body_ = {};
  if (node.kind != NodeKind::Assignment && node.kind != NodeKind::AnnotatedAssignment) {
    return;
  }
  const Node& target = firstChild(node);
  const Node& value = lastChild(node);
  if (target.kind == NodeKind::Subscript && lastChild(target).kind == NodeKind::String) {
    const auto [name, form] = quotedName(lastChild(target));
    Symbol& attribute = declare(name, Role::Attribute, &owner);
    if (!isValid(name)) {
      record(attribute, spelling(lastChild(target)), form);
    }
    attribute.type = annotation(value);
    return;
  }
  if (target.kind != NodeKind::Name) {
    return;
  }
  const std::string_view name = spelling(target);
  const Role role = owner.kind == Definition::Kind::Enum         ? Role::EnumMember
                    : owner.kind == Definition::Kind::NamedTuple ? Role::Field
                    : value.kind == NodeKind::Omitted            ? Role::Attribute
                                                                 : Role::Constant;
  Symbol& symbol = declare(name, role, &owner);
  if (role == Role::Attribute && (!isValid(name) || isReserved(name))) {
    const std::size_t colonEnd = tree_.tokens[target.endToken].end;
    record(symbol, Range{rangeOf(name).start, colonEnd}.in(text_), Form::Declaration);
  } else if (!isValid(name)) {
    record(symbol, name);
  }
  if (role == Role::Field) {
    program_.budget.append(owner.parameters, &symbol);
  }
  if (node.kind == NodeKind::AnnotatedAssignment) {
    const Node& type = previous(value);
    const bool isFinal = type.kind == NodeKind::Subscript && spelling(firstChild(type)) == "Final";
    symbol.type = annotation(isFinal ? lastChild(type) : type);
  }
  if (const std::string_view number = spelling(value);
      role == Role::EnumMember && (number == "inf" || number == "-inf")) {
    addMisprint(Misprint::Kind::Infinity, number.substr(number.find('i')));
  }
  expect(expression(value), symbol.type);
}

void Binder::function(const Node& node, Definition* owner) {
  Definition& definition = define(node, Definition::Kind::Function, owner);
  body_ = {};
  body_.definition = &definition;
  const Node& result = previous(previous(lastChild(node)));
  parameters(previous(result), owner != nullptr, &definition);
  forEachChild(previous(lastChild(node)),  // The type comment.
               [&](const Node& type, std::uint32_t /*index*/) { annotation(type); });
  body_.declaresResult = result.kind != NodeKind::Omitted;
  body_.result = annotation(result);
  block(lastChild(node));
  definition.result = body_.result;
  program_.budget.earn(body_.locals.size() * Budget::kPerHashEntry);
  // The compiler sees a function's own name before the importer's builtins. A method's, it does
  // not.
  if (owner == nullptr && (builtinCalled(nameOf(node)) & body_.used & kImportersBuiltins) != 0) {
    definition.symbol->shadows = Symbol::Shadows::Builtin;
  }
}

// `signature` is null for a nested function.
void Binder::parameters(const Node& list, bool isMethod, Definition* signature) {
  bool hasDefault = false;
  bool hasStar = false;
  Builtins shadowed = body_.shadowed;
  forEachChild(list, [&](const Node& parameter, std::uint32_t index) {
    if (parameter.kind == NodeKind::KeywordOnly) {
      hasStar = true;
      return;
    }
    const Node& value = lastChild(parameter);
    const Node& typeNode = previous(value);
    const bool isSelf = isMethod && index == 0;
    TypeId type = annotation(typeNode, isSelf ? Context::TypeOfSelf : Context::WholeType);
    type = isSelf ? body_.definition->symbol->owner->symbol->type : type;
    // A default sees no parameter.
    body_.shadowed = 0;
    expect(expression(value), type);
    const std::string_view name = nameOf(parameter);
    Local& local = assignLocal(name, Role::Argument, {type}, true);
    shadowed |= body_.shadowed;
    if (signature == nullptr) {
      return;
    }
    Symbol& symbol =
        local.symbol != nullptr
            ? *local.symbol
            : program_.budget.append(program_.symbols, {name, Role::Argument, signature});
    symbol.type = type;
    program_.budget.append(signature->parameters, &symbol);
    // FunctionSchema lets only a list go with no default after a parameter that has one.
    const std::string_view typeName = leadingWord(spelling(typeNode));
    const bool isList = typeName == "List" || typeName.starts_with("BroadcastingList");
    if (hasDefault && !hasStar && value.kind == NodeKind::Omitted && !isList) {
      hasStar = true;
      signature->lostStar = index;
      addMisprint(Misprint::Kind::LostStar, name);
    }
    hasDefault |= value.kind != NodeKind::Omitted;
  });
  body_.shadowed = shadowed;
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
