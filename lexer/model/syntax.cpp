// A recursive-descent recogniser with precedence climbing. It builds no tree.
#include "syntax.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <initializer_list>

#include "literals.h"
#include "words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

// Precedence levels, lowest first. 0 stands for no operator.
enum Level : std::uint8_t {
  kConditional = 1,
  kBoolean,
  kNegation,
  kComparison,
  kBitOr,
  kBitXor,
  kBitAnd,
  kShift,
  kSum,
  kProduct,
  kPower,
};

struct Operator {
  std::uint8_t prefix;
  std::uint8_t infix;
  bool assigns;
};

constexpr auto kOperatorTable = [] {
  std::array<Operator, 256> table{};
  const auto infix = [&](Level level, std::initializer_list<int> kinds) {
    for (const int kind : kinds) {
      table[bulk::codeOf(kind)].infix = level;
    }
  };
  infix(kConditional, {TK_IF, TK_FOR});
  infix(kBoolean, {TK_AND, TK_OR});
  infix(kComparison, {TK_IN, TK_NOTIN, TK_IS, TK_ISNOT, '<', '>', TK_EQ, TK_NE, TK_LE, TK_GE});
  infix(kBitOr, {'|'});
  infix(kBitXor, {'^'});
  infix(kBitAnd, {'&'});
  infix(kShift, {TK_LSHIFT, TK_RSHIFT});
  infix(kSum, {'+', '-'});
  infix(kProduct, {'*', '/', '%', '@', TK_FLOOR_DIV});
  infix(kPower, {TK_POW});
  table[bulk::codeOf(TK_NOT)].prefix = table['~'].prefix = kNegation;
  table['-'].prefix = table['*'].prefix = kProduct;
  for (const int kind : std::initializer_list<int>{
           '=', TK_PLUS_EQ, TK_MINUS_EQ, TK_TIMES_EQ, TK_DIV_EQ, TK_MOD_EQ, TK_POW_EQ, TK_BIT_OR_EQ,
           TK_BIT_AND_EQ, TK_BIT_XOR_EQ, TK_LSHIFT_EQ, TK_RSHIFT_EQ}) {
    table[bulk::codeOf(kind)].assigns = true;
  }
  return table;
}();

// All that later rules ask about an expression.
struct Expression {
  enum Shape { Other, Number, Tuple, Comprehension };

  Shape shape;
  std::uint32_t start;  // Parentheses, braces and the sign of a number are not part of it.
};

class Recogniser {
 public:
  Recogniser(std::string_view text, const TokenList& tokens) : text_(text), tokens_(tokens) {}

  bool isOneExpression() {
    kind_ = kindAt(0);
    expression();
    return kind_ == TK_EOF && tokens_[index_ - 1].end == text_.size();
  }

  void file() {
    kind_ = kindAt(0);
    if (kind_ == TK_IDENT && spelling() == "op_version_set") {
      advance();
      expect({'=', TK_NUMBER, TK_NEWLINE});
    }
    while (kind_ != TK_EOF) {
      while (take(TK_IMPORT)) {
        while (kind_ != TK_NEWLINE && kind_ != TK_EOF) {
          advance();
        }
        expect(TK_NEWLINE);
      }
      if (kind_ == TK_CLASS_DEF) {
        classDefinition();
      } else if (kind_ == TK_DEF) {
        function(false);
      } else {
        expected("`def` or `class`");
      }
    }
  }

 private:
  class Nested {
   public:
    explicit Nested(Recogniser& owner) : depth_(owner.depth_) {
      if (++depth_ > kDeepestNesting) {
        owner.tooDeep();
      }
    }
    ~Nested() { --depth_; }

   private:
    std::size_t& depth_;
  };

  int kindAt(std::size_t index) const {
    if (index >= tokens_.size()) {
      throw SyntaxError{SyntaxError::Cause::Lexer, index == 0 ? 0 : tokens_[index - 1].end, {}};
    }
    return tokens_[index].kind;
  }
  std::uint32_t here() const { return tokens_[index_].start; }
  std::string_view spelling() const { return text_.substr(here(), tokens_[index_].end - here()); }
  const Operator& asOperator() const { return kOperatorTable[bulk::codeOf(kind_)]; }

  void advance() { kind_ = kindAt(++index_); }

  bool take(int kind) {
    if (kind_ != kind) {
      return false;
    }
    advance();
    return true;
  }

  void expect(int kind) {
    if (!take(kind)) {
      expectedKind(kind);
    }
  }
  void expect(std::initializer_list<int> kinds) {
    for (const int kind : kinds) {
      expect(kind);
    }
  }

  [[noreturn]] TSLEX_COLD static void fail(std::size_t offset, std::string_view message) {
    throw SyntaxError{SyntaxError::Cause::Grammar, offset, std::string(message)};
  }
  [[noreturn]] TSLEX_COLD void expected(std::string_view what) const {
    fail(here(), concat("expected ", what, " but found '", kindName(kind_), "'"));
  }
  [[noreturn]] TSLEX_COLD void expectedKind(int kind) const { expected(kindName(kind)); }
  [[noreturn]] TSLEX_COLD void tooDeep() const {
    fail(here(), concat("nested deeper than tslex's limit of ", kDeepestNesting, " levels"));
  }

  // NOLINTBEGIN(misc-no-recursion): bounded by Nested.

  // Items with commas between them, and perhaps one after. Returns their number.
  template <class Item>
  std::size_t listUpTo(int closer, Item item) {
    std::size_t count = 0;
    while (kind_ != closer) {
      item();
      ++count;
      if (!take(',')) {
        break;
      }
    }
    expect(closer);
    return count;
  }

  void classDefinition() {
    expect({TK_CLASS_DEF, TK_IDENT});
    if (take('(')) {
      expression();
      expect(')');
    }
    expect({':', TK_INDENT});
    statements(true);
  }

  void function(bool isMethod) {
    expect({TK_DEF, TK_IDENT});
    const std::size_t parametersAt = here();
    expect('(');
    bool hasStar = false;
    const std::size_t items = listUpTo(')', [&] {
      if (!hasStar && take('*')) {
        hasStar = true;
        return;
      }
      expect(TK_IDENT);
      expressionAfter(':');
      expressionAfter('=');
    });
    expressionAfter(TK_ARROW);
    expect(':');
    const bool hasBlock = take(TK_INDENT);
    if (take(TK_TYPE_COMMENT)) {
      expect('(');
      const std::size_t types = listUpTo(')', [&] { expression(); });
      expressionAfter(TK_ARROW);
      if (hasBlock) {
        expect(TK_NEWLINE);
      }
      if (types + isMethod != items - hasStar) {
        fail(parametersAt, "the type comment does not have one type for each parameter");
      }
    }
    if (hasBlock) {
      statements(false);
    } else {
      statement(isMethod);
    }
  }

  void statements(bool inClass) {
    do {
      statement(inClass);
    } while (!take(TK_DEDENT));
  }

  void block() {
    expect(TK_INDENT);
    statements(false);
  }

  void statement(bool inClass) {
    const Nested nested(*this);
    if (kind_ == TK_DEF) {
      function(inClass);
    } else if (take(TK_IF)) {
      do {
        conditionalBlock();
      } while (take(TK_ELIF));
      if (take(TK_ELSE)) {
        expect(':');
        block();
      }
    } else if (take(TK_WHILE)) {
      conditionalBlock();
    } else if (take(TK_FOR)) {
      listUpTo(TK_IN, [&] { expression(kComparison); });
      listUpTo(':', [&] { expression(); });
      block();
    } else if (take(TK_WITH)) {
      listUpTo(':', [&] {
        expression();
        if (take(TK_AS)) {
          expect(TK_IDENT);
        }
      });
      block();
    } else {
      simpleStatement();
    }
  }

  void conditionalBlock() {
    expression();
    expect(':');
    block();
  }

  void simpleStatement() {
    if (take(TK_RETURN)) {
      if (kind_ != TK_NEWLINE) {
        expressions();
      }
    } else if (take(TK_RAISE)) {
      expression();
    } else if (take(TK_ASSERT)) {
      expression();
      expressionAfter(',');
    } else if (take(TK_GLOBAL)) {
      do {
        expect(TK_IDENT);
      } while (take(','));
    } else if (take(TK_DELETE)) {
      do {
        expression();
      } while (take(','));
    } else if (!take(TK_PASS) && !take(TK_BREAK) && !take(TK_CONTINUE)) {
      return assignmentOrExpression();
    }
    expect(TK_NEWLINE);
  }

  void assignmentOrExpression() {
    const Expression target = expressions();
    const bool hasType = take(':');
    const std::size_t typeAt = hasType ? expression().start : 0;
    const bool isAugmented = asOperator().assigns && kind_ != '=';
    std::size_t values = 0;
    if (isAugmented) {
      advance();
      expressions();
    }
    for (; !isAugmented && take('='); ++values) {
      expressions();
    }
    if (hasType && values > 1) {
      fail(typeAt, "an assignment with a type can have only one target");
    }
    expect(TK_NEWLINE);
    if (isAugmented && target.shape == Expression::Tuple) {
      fail(target.start, "an augmented assignment can have only one target");
    }
  }

  // One expression, or a tuple with no parentheses.
  Expression expressions() {
    Expression first = expression();
    while (take(',')) {
      first.shape = Expression::Tuple;
      if (asOperator().assigns || kind_ == TK_NEWLINE || kind_ == ')') {
        break;
      }
      expression();
    }
    return first;
  }

  void expressionAfter(int kind) {
    if (take(kind)) {
      expression();
    }
  }

  // Takes only the infix operators that bind tighter than `floor`.
  Expression expression(int floor = 0) {
    const Nested nested(*this);
    Expression result = asOperator().prefix != 0 ? prefixed() : postfixed();
    for (int level = asOperator().infix; level > floor; level = asOperator().infix) {
      const int kind = kind_;
      advance();
      result.shape = kind == TK_FOR ? Expression::Comprehension : Expression::Other;
      if (kind == TK_IF || kind == TK_FOR) {
        expression(kind == TK_IF ? 0 : kComparison);
        expect(kind == TK_IF ? TK_ELSE : TK_IN);
      }
      const bool groupsRight = level == kConditional || level == kPower;
      expression(level - groupsRight);
    }
    return result;
  }

  Expression prefixed() {
    const Expression whole{Expression::Other, here()};
    const bool isMinus = kind_ == '-';
    const int level = asOperator().prefix;
    advance();
    const Expression operand = expression(level);
    return isMinus && operand.shape == Expression::Number ? operand : whole;
  }

  Expression postfixed() {
    for (Expression result = atom();; result.shape = Expression::Other) {
      if (take('.')) {
        expect(TK_IDENT);
      } else if (take('(')) {
        listUpTo(')', [&] {
          if (kind_ == TK_IDENT && kindAt(index_ + 1) == '=') {
            expect({TK_IDENT, '='});
          }
          expression();
        });
      } else if (take('[')) {
        listUpTo(']', [&] { subscript(); });
      } else {
        return result;
      }
    }
  }

  void subscript() {
    if (kind_ != ':') {
      expression();
    }
    for (int colons = 1; colons <= 2 && take(':'); ++colons) {
      if (kind_ != ',' && kind_ != ']' && (kind_ != ':' || colons == 2)) {
        expression();
      }
    }
  }

  Expression atom() {
    const std::uint32_t start = here();
    switch (kind_) {
      case TK_NUMBER:
        advance();
        return {Expression::Number, start};
      case '(':
        return parenthesized();
      case '[':
        return list();
      case '{':
        return dictionary();
      case TK_STRINGLITERAL:
        strings();
        break;
      case TK_TRUE:
      case TK_FALSE:
      case TK_NONE:
      case TK_NONE_TYPE:
      case TK_ELLIPSIS:
      case TK_DOTS:
        advance();
        break;
      default:
        expect(TK_IDENT);
    }
    return {Expression::Other, start};
  }

  Expression parenthesized() {
    advance();
    if (take(')')) {
      return {Expression::Tuple, here()};
    }
    const Expression inner = expressions();
    expect(')');
    return inner;
  }

  Expression list() {
    const std::uint32_t start = here();
    advance();
    Expression result{Expression::Other, start};
    const std::size_t count = listUpTo(']', [&] {
      if (const Expression item = expression(); item.shape == Expression::Comprehension) {
        result = item;
      }
    });
    if (count > 1 && result.shape == Expression::Comprehension) {
      fail(start, "a list comprehension cannot be one of several items in a list");
    }
    return result;
  }

  Expression dictionary() {
    advance();
    const Expression result{Expression::Other, here()};
    if (kind_ != '}') {
      do {
        expression();
        expect(':');
        expression();
      } while (take(','));
    }
    expect('}');
    return result;
  }

  // NOLINTEND(misc-no-recursion)

  void strings() {
    while (kind_ == TK_STRINGLITERAL) {
      const std::size_t start = here();
      const bool isRefused = findRefusedEscape(spelling()) != std::string_view::npos;
      advance();
      if (isRefused) {
        throw SyntaxError{SyntaxError::Cause::Escape, start, {}};
      }
    }
  }

  std::string_view text_;
  const TokenList& tokens_;
  std::size_t index_ = 0;
  int kind_ = TK_EOF;  // Of the token at `index_`.
  std::size_t depth_ = 0;
};

}  // namespace

std::optional<SyntaxError> findSyntaxError(std::string_view text, const TokenList& tokens) {
  try {
    Recogniser(text, tokens).file();
    return std::nullopt;
  } catch (SyntaxError& error) {
    return std::move(error);
  }
}

bool isOneExpression(std::string_view text) try {
  TokenList tokens;
  return std::all_of(text.begin(), text.end(),
                     [](char byte) { return byte >= ' ' && byte <= '~'; }) &&
         !tokenize(text, tokens) && Recogniser(text, tokens).isOneExpression();
} catch (const SyntaxError&) {
  return false;
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
