// Operator schemas. Which type names exist, and which defaults suit a type, depends on the release
// and is not syntax.
#pragma once

#include <vector>

#include "descent.h"

namespace tslex::TSLEX_RELEASE::detail::grammar {

// NOLINTBEGIN(misc-no-recursion): bounded by Nested.
template <class Reader, class Nodes = std::vector<Node>>
class SchemaGrammar : public Descent<Reader, Nodes> {
  using Base = Descent<Reader, Nodes>;
  using Base::advance, Base::close, Base::expect, Base::kind, Base::leaf, Base::mark, Base::omit;
  using Base::reader, Base::take;
  using typename Base::Mark;

 public:
  using Base::Base;

  void schema() {
    const Mark start = mark();
    expect(TK_IDENT);
    if (take(':')) {
      expect({':', TK_IDENT});
    }
    if (take('.')) {
      expect(TK_IDENT);
    }
    close(NodeKind::OperatorName, start);
    if (kind() == '(') {
      arguments();
      expect(TK_ARROW);
      results();
    } else {
      omit();
      omit();
    }
    close(NodeKind::Schema, start);
    Base::expectEnd();
  }

 private:
  // From the opening bracket on. No comma may follow the last item.
  template <class Item>
  TSLEX_INLINE void listUpTo(int closer, Item item) {
    advance();
    if (kind() != closer) {
      do {
        item();
      } while (take(','));
    }
    expect(closer);
  }

  // The same in parentheses, where `...` may come last. Returns whether it does.
  template <class Item>
  TSLEX_INLINE bool variadicList(Item item) {
    bool isVariadic = false;
    listUpTo(')', [&] {
      if (isVariadic) {
        Base::failHere(Failure::Cause::AfterEllipsis);
      }
      isVariadic = kind() == TK_DOTS;
      isVariadic ? leaf(NodeKind::Ellipsis, TK_DOTS) : item();
    });
    return isVariadic;
  }

  void arguments() {
    const Mark start = mark();
    bool hasDefault = false;
    const bool isVariadic = variadicList([&] {
      if (kind() == '*') {
        return leaf(NodeKind::KeywordOnly, '*');
      }
      const Mark argument = mark();
      type(true);
      leaf(NodeKind::Name, TK_IDENT);
      hasDefault |= kind() == '=';
      take('=') ? defaultValue() : omit();
      close(NodeKind::Argument, argument);
    });
    if (isVariadic && hasDefault) {
      Base::failHere(Failure::Cause::DefaultBeforeEllipsis);
    }
    close(NodeKind::Arguments, start);
  }

  void results() {
    const Mark start = mark();
    if (kind() == '(') {
      variadicList([&] { result(); });
    } else {
      kind() == TK_DOTS ? leaf(NodeKind::Ellipsis, TK_DOTS) : result();
    }
    close(NodeKind::Results, start);
  }

  void result() {
    const Mark start = mark();
    type(true);
    kind() == TK_IDENT ? leaf(NodeKind::Name, TK_IDENT) : omit();
    omit();
    close(NodeKind::Argument, start);
  }

  // Only the outermost list of an argument can have a size.
  void type(bool takesSize = false) {
    const typename Base::Nested nested(*this);
    const Mark start = mark();
    baseType(start);
    for (;;) {
      if (take('?')) {
        close(NodeKind::OptionalType, start);
      } else if (kind() == '[' && (takesSize || reader().nextKind() == ']')) {
        advance();
        const bool isSized = kind() != ']';
        isSized ? leaf(NodeKind::Number, TK_NUMBER) : omit();
        expect(']');
        close(NodeKind::ListType, start);
        alias(start);
        if (isSized) {
          return take('?') ? close(NodeKind::OptionalType, start) : void();
        }
      } else {
        return;
      }
    }
  }

  TSLEX_INLINE void baseType(Mark start) {
    if (kind() == '(') {
      listUpTo(')', [&] { type(); });
      return close(NodeKind::TupleType, start);
    }
    const std::string_view name = reader().spelling();
    expect(kind() == TK_NONE || kind() == TK_NONE_TYPE ? kind() : TK_IDENT);
    if (kind() == '(' && (name == "Future" || name == "Await" || name == "RRef")) {
      return typeArguments(1, start);
    }
    if (kind() == '(' && (name == "Dict" || name == "Union")) {
      typeArguments(name == "Dict" ? 2 : 0, start);
      return alias(start);
    }
    const bool isCustomClass = kind() == '.' && name == "__torch__";
    while (take('.')) {
      expect(TK_IDENT);
    }
    close(NodeKind::TypeName, start);
    if (!isCustomClass) {
      alias(start);
    }
  }

  // A count of 0 stands for one or more.
  void typeArguments(std::size_t count, Mark start) {
    expect('(');
    type();
    for (std::size_t taken = 1; count == 0 ? kind() != ')' : taken < count; ++taken) {
      expect(',');
      type();
    }
    expect(')');
    close(NodeKind::GenericType, start);
  }

  TSLEX_INLINE void alias(Mark start) {
    if (take('(')) {
      aliasSets();
      const bool isMutated = take('!');
      take(TK_ARROW) ? aliasSets() : omit();
      expect(')');
      close(isMutated ? NodeKind::MutatedType : NodeKind::AliasedType, start);
    } else if (take('!')) {
      omit();
      omit();
      close(NodeKind::MutatedType, start);
    }
  }

  // PyTorch reads no name after the wildcard.
  void aliasSets() {
    const Mark start = mark();
    bool hasWildcard = false;
    do {
      hasWildcard |= take('*');
      if (!hasWildcard) {
        expect(TK_IDENT);
      }
    } while (take('|'));
    close(NodeKind::AliasSets, start);
  }

  void defaultValue() {
    if (kind() != '[') {
      return constant();
    }
    const Mark start = mark();
    listUpTo(']', [&] { constant(); });
    close(NodeKind::List, start);
  }

  void constant() {
    const Mark start = mark();
    if (kind() == TK_TRUE || kind() == TK_FALSE || kind() == TK_NONE) {
      leaf(NodeKind::Constant, kind());
    } else if (kind() == TK_IDENT) {
      leaf(NodeKind::Name, TK_IDENT);
    } else if (kind() == TK_STRINGLITERAL) {
      Base::takeString();
      close(NodeKind::String, start);
    } else {
      const bool isNegative = take('-');
      leaf(NodeKind::Number, TK_NUMBER);
      if (isNegative) {
        close(NodeKind::Unary, start);
      }
    }
  }
};
// NOLINTEND(misc-no-recursion)

}  // namespace tslex::TSLEX_RELEASE::detail::grammar
