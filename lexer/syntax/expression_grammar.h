// TorchScript's expressions, by precedence climbing.
#pragma once

#include "descent.h"
#include "operators.h"

namespace tslex::TSLEX_RELEASE::detail::grammar {

// NOLINTBEGIN(misc-no-recursion): bounded by Nested.
template <class Reader, class Nodes>
class ExpressionGrammar : public Descent<Reader, Nodes> {
  using Base = Descent<Reader, Nodes>;

 public:
  using Base::Base, Base::advance, Base::close, Base::expect, Base::kind, Base::lastNode;
  using Base::leaf, Base::mark, Base::node, Base::omit, Base::reader, Base::take;
  using typename Base::Mark;

  // Takes only the infix operators that bind tighter than `floor`.
  void expression(int floor = 0) {
    const typename Base::Nested nested(*this);
    reader().arriveAt(Site::Operand);
    const Mark start = mark();
    if (const int level = operatorOf(kind()).prefix; TSLEX_UNLIKELY(level != 0)) {
      advance();
      expression(level);
      close(NodeKind::Unary, start);
    } else {
      postfixed(start);
    }
    while (TSLEX_UNLIKELY(operatorOf(kind()).infix > floor)) {
      infixed(start);
    }
  }

  // One expression, or a tuple with no parentheses.
  void expressions() {
    const Mark start = mark();
    expression();
    if (kind() == ',') {
      while (take(',') && !operatorOf(kind()).assigns && kind() != TK_NEWLINE && kind() != ')') {
        expression();
      }
      close(NodeKind::Tuple, start);
    }
  }

  TSLEX_INLINE void expressionAfter(int opener) { take(opener) ? expression() : omit(); }

  // Items with commas between them, and perhaps one after. Returns their number.
  template <class Item>
  TSLEX_INLINE std::size_t itemsBefore(int closer, Item item) {
    std::size_t count = 0;
    while (kind() != closer) {
      item();
      ++count;
      if (!take(',')) {
        break;
      }
    }
    return count;
  }

  // PyTorch's tree has no node for parentheses, so its rules look through them.
  NodeKind kindInside(std::size_t index) const {
    while (node(index).kind == NodeKind::Group) {
      --index;
    }
    return node(index).kind;
  }

 private:
  TSLEX_NOINLINE void infixed(Mark start) {
    const int infix = kind();
    const int level = operatorOf(infix).infix;
    advance();
    if (level == kConditional) {
      expression(infix == TK_IF ? 0 : kComparison);
      expect(infix == TK_IF ? TK_ELSE : TK_IN);
    }
    const bool groupsRight = level == kConditional || level == kPower;
    expression(level - groupsRight);
    close(infix == TK_IF    ? NodeKind::Conditional
          : infix == TK_FOR ? NodeKind::Comprehension
                            : NodeKind::Binary,
          start);
  }

  TSLEX_INLINE void postfixed(Mark start) {
    TSLEX_LIKELY(kind() == TK_IDENT) ? leaf(NodeKind::Name, TK_IDENT) : literal(start);
    for (;;) {
      if (take('.')) {
        Base::expectName(Site::Attribute);
        close(NodeKind::Attribute, start);
      } else if (take('(')) {
        itemsBefore(')', [&] { argument(); });
        expect(')');
        close(NodeKind::Call, start);
      } else if (take('[')) {
        itemsBefore(']', [&] { index(); });
        expect(']');
        close(NodeKind::Subscript, start);
      } else {
        return;
      }
    }
  }

  // Reading the name as an expression first spares a lookahead, which is slow in PyTorch's Lexer.
  TSLEX_INLINE void argument() {
    const Mark start = mark();
    expression();
    if (kind() == '=' && node(lastNode()).kind == NodeKind::Name) {
      Base::dropLastNode();
      advance();
      expression();
      close(NodeKind::KeywordArgument, start);
    }
  }

  void index() {
    const Mark start = mark();
    kind() == ':' ? omit() : expression();
    if (take(':')) {
      kind() == ',' || kind() == ']' || kind() == ':' ? omit() : expression();
      take(':') && kind() != ',' && kind() != ']' ? expression() : omit();
      close(NodeKind::Slice, start);
    }
  }

  TSLEX_INLINE void literal(Mark start) {
    switch (kind()) {
      case TK_NUMBER:
        return leaf(NodeKind::Number, TK_NUMBER);
      case TK_TRUE:
      case TK_FALSE:
      case TK_NONE:
      case TK_NONE_TYPE:
        return leaf(NodeKind::Constant, kind());
      case TK_ELLIPSIS:
      case TK_DOTS:
        return leaf(NodeKind::Ellipsis, kind());
      case TK_STRINGLITERAL:
        return strings(start);
      case '(':
        return parenthesized(start);
      case '[':
        return list(start);
      case '{':
        return dictionary(start);
      default:
        Base::failHere(Failure::Cause::Unexpected, TK_IDENT);
    }
  }

  void strings(Mark start) {
    while (kind() == TK_STRINGLITERAL) {
      Base::takeString();
    }
    close(NodeKind::String, start);
  }

  void parenthesized(Mark start) {
    advance();
    const bool isEmpty = kind() == ')';
    if (!isEmpty) {
      expressions();
    }
    expect(')');
    close(isEmpty ? NodeKind::Tuple : NodeKind::Group, start);
  }

  bool isAfterComprehension() const {
    const NodeKind last = kindInside(lastNode());
    return last == NodeKind::Comprehension || last == NodeKind::ListComprehension;
  }

  void list(Mark start) {
    advance();
    bool hasComprehension = false;
    const std::size_t count = itemsBefore(']', [&] {
      expression();
      hasComprehension |= isAfterComprehension();
    });
    expect(']');
    close(hasComprehension && count == 1 ? NodeKind::ListComprehension : NodeKind::List, start);
    if (hasComprehension && count > 1) {
      Base::fail(Failure::Cause::ComprehensionAmongItems, lastNode());
    }
  }

  void dictionary(Mark start) {
    advance();
    std::size_t count = 0;
    if (kind() != '}') {
      do {
        expression();
        expect(':');
        expression();
        ++count;
      } while (take(','));
    }
    expect('}');
    close(count == 1 && isAfterComprehension() ? NodeKind::DictComprehension : NodeKind::Dict,
          start);
  }
};
// NOLINTEND(misc-no-recursion)

}  // namespace tslex::TSLEX_RELEASE::detail::grammar
