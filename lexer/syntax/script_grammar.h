// TorchScript's definitions and statements.
#pragma once

#include <vector>

#include "expression_grammar.h"

namespace tslex::TSLEX_RELEASE::detail::grammar {

// NOLINTBEGIN(misc-no-recursion): bounded by Nested.
template <class Reader, class Nodes = std::vector<Node>>
class ScriptGrammar : public ExpressionGrammar<Reader, Nodes> {
  using Base = ExpressionGrammar<Reader, Nodes>;
  using Base::advance, Base::close, Base::expect, Base::expressionAfter, Base::expressions;
  using Base::expectName, Base::take;
  using Base::itemsBefore, Base::kind, Base::lastNode, Base::leaf, Base::mark, Base::omit;
  using typename Base::Mark;

 public:
  using Base::Base, Base::expression, Base::reader;

  // What PyTorch's importer reads.
  void script() {
    const Mark start = mark();
    if (kind() == TK_IDENT && reader().spelling() == "op_version_set") {
      expect({TK_IDENT, '=', TK_NUMBER, TK_NEWLINE});
      close(NodeKind::Version, start);
    }
    while (kind() != TK_EOF) {
      while (kind() == TK_IMPORT) {
        importLine();
      }
      if (kind() != TK_CLASS_DEF && kind() != TK_DEF) {
        Base::failHere(Failure::Cause::NoDefinition);
      }
      kind() == TK_DEF ? function(false) : classDefinition();
    }
    close(NodeKind::Script, start);
  }

  void classDefinition() {
    const Mark start = mark();
    expect(TK_CLASS_DEF);
    expectName(Site::Class);
    if (take('(')) {
      expression();
      expect(')');
    } else {
      omit();
    }
    expect(':');
    block(true);
    close(NodeKind::Class, start);
  }

  void function(bool isMethod) {
    const Mark start = mark();
    const NodeKind nodeKind = isMethod ? NodeKind::Method : NodeKind::Function;
    expect(TK_DEF);
    expectName(Site::Function);
    const std::size_t count = parameters();
    expressionAfter(TK_ARROW);
    expect(':');
    const bool isIndented = take(TK_INDENT);
    if (kind() == TK_TYPE_COMMENT) {
      const std::size_t types = typeComment();
      if (isIndented) {
        expect(TK_NEWLINE);
      }
      if (types + isMethod != count) {
        close(NodeKind::Block, mark());
        close(nodeKind, start);
        Base::fail(Failure::Cause::TypeCommentLength, lastNode());
      }
    } else {
      omit();
    }
    reader().arriveAt(Site::Body);
    const Mark body = mark();
    isIndented ? statements(false) : statement(isMethod);
    close(NodeKind::Block, body);
    close(nodeKind, start);
  }

  // Returns the number of parameters that it gives a type.
  std::size_t typeComment() {
    const Mark start = mark();
    expect({TK_TYPE_COMMENT, '('});
    const std::size_t count = itemsBefore(')', [&] { expression(); });
    expect(')');
    expressionAfter(TK_ARROW);
    close(NodeKind::TypeComment, start);
    return count;
  }

 private:
  void importLine() {
    const Mark start = mark();
    while (kind() != TK_NEWLINE && kind() != TK_EOF) {
      advance();
    }
    expect(TK_NEWLINE);
    close(NodeKind::Import, start);
  }

  // Returns their number.
  std::size_t parameters() {
    const Mark start = mark();
    expect('(');
    bool hasStar = false;
    const std::size_t items = itemsBefore(')', [&] {
      if (!hasStar && kind() == '*') {
        hasStar = true;
        return leaf(NodeKind::KeywordOnly, '*');
      }
      const Mark parameter = mark();
      expectName(Site::Parameter);
      expressionAfter(':');
      expressionAfter('=');
      close(NodeKind::Parameter, parameter);
    });
    expect(')');
    close(NodeKind::Parameters, start);
    return items - hasStar;
  }

  void statements(bool inClass) {
    do {
      statement(inClass);
    } while (!take(TK_DEDENT));
  }

  void block(bool inClass = false) {
    const Mark start = mark();
    expect(TK_INDENT);
    statements(inClass);
    close(NodeKind::Block, start);
  }

  void statement(bool inClass) {
    const typename Base::Nested nested(*this);
    if (inClass) {
      reader().arriveAt(Site::Member);
    }
    const Mark start = mark();
    switch (kind()) {
      case TK_DEF:
        return function(inClass);
      case TK_IF:
        return ifStatement();
      case TK_WHILE:
        conditionalBlock();
        return close(NodeKind::While, start);
      case TK_FOR:
        advance();
        expressionsUpTo(TK_IN, kComparison);
        expressionsUpTo(':', 0);
        block();
        return close(NodeKind::For, start);
      case TK_WITH:
        advance();
        itemsBefore(':', [&] { withItem(); });
        expect(':');
        block();
        return close(NodeKind::With, start);
      default:
        return simpleStatement(start);
    }
  }

  // From the keyword on.
  void conditionalBlock() {
    advance();
    expression();
    expect(':');
    block();
  }

  // Each `elif` is an If inside the one before. A loop, so that a long chain takes no stack.
  void ifStatement() {
    const Mark start = mark();
    conditionalBlock();
    std::vector<Mark> elifs;
    while (kind() == TK_ELIF) {
      elifs.push_back(mark());
      conditionalBlock();
    }
    if (take(TK_ELSE)) {
      expect(':');
      block();
    } else {
      omit();
    }
    for (; !elifs.empty(); elifs.pop_back()) {
      close(NodeKind::If, elifs.back());
    }
    close(NodeKind::If, start);
  }

  void expressionsUpTo(int closer, int floor) {
    const Mark start = mark();
    itemsBefore(closer, [&] { expression(floor); });
    close(NodeKind::Expressions, start);
    expect(closer);
  }

  void withItem() {
    const Mark start = mark();
    expression();
    if (take(TK_AS)) {
      reader().arriveAt(Site::Alias);
      leaf(NodeKind::Name, TK_IDENT);
    } else {
      omit();
    }
    close(NodeKind::WithItem, start);
  }

  TSLEX_INLINE void endLine(NodeKind nodeKind, Mark start) {
    expect(TK_NEWLINE);
    close(nodeKind, start);
  }

  TSLEX_INLINE void simpleStatement(Mark start) {
    if (take(TK_RETURN)) {
      kind() == TK_NEWLINE ? omit() : expressions();
      endLine(NodeKind::Return, start);
    } else if (take(TK_RAISE)) {
      expression();
      endLine(NodeKind::Raise, start);
    } else if (take(TK_ASSERT)) {
      expression();
      expressionAfter(',');
      endLine(NodeKind::Assert, start);
    } else if (take(TK_GLOBAL)) {
      do {
        leaf(NodeKind::Name, TK_IDENT);
      } while (take(','));
      endLine(NodeKind::Global, start);
    } else if (take(TK_DELETE)) {
      do {
        expression();
      } while (take(','));
      endLine(NodeKind::Delete, start);
    } else if (take(TK_PASS)) {
      endLine(NodeKind::Pass, start);
    } else if (take(TK_BREAK)) {
      endLine(NodeKind::Break, start);
    } else if (take(TK_CONTINUE)) {
      endLine(NodeKind::Continue, start);
    } else {
      expressions();
      kind() == TK_NEWLINE ? endLine(NodeKind::ExpressionStatement, start) : assignment(start);
    }
  }

  // From after the first target on.
  TSLEX_INLINE void assignment(Mark start) {
    const std::size_t target = lastNode();
    if (take(':')) {
      expression();
      if (kind() == '=' || !operatorOf(kind()).assigns) {
        const std::size_t type = lastNode();
        kind() == '=' ? void() : omit();
        if (values() > 1) {
          Base::fail(Failure::Cause::AnnotatedTargets, type);
        }
        return endLine(NodeKind::AnnotatedAssignment, start);
      }
    } else if (TSLEX_LIKELY(values() > 0)) {
      return endLine(NodeKind::Assignment, start);
    } else if (operatorOf(kind()).assigns) {
      omit();
    } else {
      Base::failHere(Failure::Cause::NoAssignment, TK_NEWLINE);
    }
    advance();
    expressions();
    endLine(NodeKind::AugmentedAssignment, start);
    if (Base::kindInside(target) == NodeKind::Tuple) {
      Base::fail(Failure::Cause::AugmentedTargets, target);
    }
  }

  // Each `= value` that follows. Returns their number.
  TSLEX_INLINE std::size_t values() {
    std::size_t count = 0;
    for (; take('='); ++count) {
      expressions();
    }
    return count;
  }
};
// NOLINTEND(misc-no-recursion)

}  // namespace tslex::TSLEX_RELEASE::detail::grammar
