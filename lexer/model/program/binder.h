// One walk over a module's tree, which adds its symbols, references and calls to the program.
// The bind_*.cpp files have a part of the grammar each.
#pragma once

#include <cstddef>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <tslex/core/compiler.h>
#include <tslex/syntax.h>
#include "builtins.h"
#include "program.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

class Binder {
 public:
  Binder(Program& program, Module& module, const syntax::Tree& tree)
      : program_(program), module_(module), tree_(tree), text_(module.text()) {}

  // After a syntax error, only the definitions before it are declared.
  void bindCode();
  void bindPickledType() { annotation(tree_.root()); }

 private:
  using Node = syntax::Node;
  using NodeKind = syntax::NodeKind;
  using Form = Occurrence::Form;
  using Context = PathUse::Context;

  struct Value {
    TypeId type = kPlainType;
    LiteralId literal = kNoLiteral;
  };

  struct Local {
    Value value;
    bool isDeclared = false;   // With a type.
    Symbol* symbol = nullptr;  // Only if its occurrences are recorded.
  };

  // Of the outermost function. The printer gives a name to only one variable in it.
  struct Body {
    Definition* definition = nullptr;
    std::unordered_map<std::string_view, Local> locals;
    Builtins shadowed = 0;  // By a local that is in scope here.
    Builtins used = 0;
    TypeId result = kPlainType;  // As declared, or else what has been returned so far.
    bool declaresResult = false;
  };

  // Postorder puts the last child just before a node, and each sibling before the next.
  static const Node& lastChild(const Node& node) { return *(&node - 1); }
  static const Node& previous(const Node& node) { return *(&node - node.size); }
  static const Node& firstChild(const Node& node) {
    const Node* child = &lastChild(node);
    while (child - child->size != &node - node.size) {
      child = &previous(*child);
    }
    return *child;
  }

  // Calls `visit(child, index)` in the order of the text.
  template <class Visit>
  void forEachChild(const Node& node, Visit visit) {  // NOLINT(misc-no-recursion)
    const std::size_t base = pending_.size();
    for (std::size_t back = 1; back < node.size; back += (&node - back)->size) {
      push(*(&node - back));
    }
    for (std::uint32_t index = 0; pending_.size() > base; ++index) {
      visit(pop(), index);
    }
  }
  void push(const Node& node) {
    program_.budget.require(pending_.size() * sizeof(void*));
    pending_.push_back(&node);
  }
  const Node& pop() {
    const Node& node = *pending_.back();
    pending_.pop_back();
    return node;
  }

  std::string_view spelling(const Node& node) const { return tree_.spelling(node, text_); }
  std::string_view nameOf(const Node& node) const { return tree_.name(node, text_); }
  Range rangeOf(std::string_view part) const {
    return {module_.offsetOf(part), module_.offsetOf(part) + part.size()};
  }

  // bind_definitions.cpp
  Symbol& declare(std::string_view name, Role role, Definition* owner);
  Definition& define(const Node& node, Definition::Kind kind, Definition* owner);
  void record(Symbol& symbol, std::string_view spelled, Form form = Form::Name);
  void classDefinition(const Node& node);
  void classMember(const Node& node, Definition& owner);
  void listOfMembers(const Node& node, Definition& owner);
  void function(const Node& node, Definition* owner);
  void parameters(const Node& list, bool isMethod, Definition* signature);
  void unparsedTokens(std::size_t first);

  // bind_annotations.cpp
  TypeId annotation(const Node& node, Context context = Context::WholeType);
  TypeId genericType(const Node& node);
  TypeId path(std::string_view spelled, Context context);
  TypeId tupleOf(const std::vector<TypeId>& types);
  TypeId unknownFrom(TypeId one, TypeId other);

  // bind_statements.cpp
  void statement(const Node& node);
  void block(const Node& node);
  void ifStatement(const Node& node);
  void condition(const Node& node);
  void closure(const Node& node);
  void assignment(const Node& node);
  void assign(const Node& target, Value value, bool isDeclaration = false);
  Local& assignLocal(std::string_view name, Role role, Value value, bool isDeclaration);
  Local& localCalled(std::string_view name, Role role);
  void useBuiltin(std::string_view name);
  void expect(Value value, TypeId type);

  // bind_expressions.cpp
  Value expression(const Node& node);
  Value operand(const Node& node);
  Value chainHead(const Node& node, std::size_t base);
  Value variable(std::string_view name);
  Value builtinCall(std::string_view name, const Node& node);
  Value operatorCall(std::string_view name, const Node& node);
  Value call(const Node& node, Value callee);
  Value argument(const Node& node);
  Value subscript(const Node& node, Value object);
  Value collection(const Node& node);
  TypeId member(TypeId object, std::string_view name, std::string_view spelled, Form form,
                bool isCalled = false);
  TypeId itemOf(TypeId type, std::uint32_t index);
  void observe(Observation::Kind kind, TypeId type);

  // bind_literals.cpp
  Value number(const Node& node);
  void digitGroups(std::string_view spelled);
  void strings(const Node& node);
  std::pair<std::string_view, Form> quotedName(const Node& node);
  LiteralId both(LiteralId one, LiteralId other);
  void addMisprint(Misprint::Kind kind, std::string_view spelled);

  Program& program_;
  Module& module_;
  const syntax::Tree& tree_;
  std::string_view text_;
  std::vector<const Node*> pending_;
  Body body_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
