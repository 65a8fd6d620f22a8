#include "lowering.h"

#include <torch/csrc/jit/frontend/parser.h>

#include <string>

#include "../syntax/literals.h"
#include "subtrees.h"

namespace tslex::frontend {
namespace {

using syntax::Node;
using syntax::NodeKind;

// A node that waits for its parent. An Omitted or KeywordOnly one has no tree, and the span of the
// token where it would be.
struct Operand : Subtree {
  const Node* node;
};

int operatorIn(int augmentedAssignment, std::string_view spelling) {
  return augmentedAssignment == TK_POW_EQ      ? TK_POW
         : augmentedAssignment == TK_LSHIFT_EQ ? TK_LSHIFT
         : augmentedAssignment == TK_RSHIFT_EQ ? TK_RSHIFT
                                               : static_cast<TokenKind>(spelling[0]);
}

// One pass over the nodes with a stack of operands, so that no depth of tree recurses.
class Lowering {
 public:
  Lowering(const ParsedText& parsed, std::size_t count)
      : text_(parsed.text),
        tokens_(parsed.tokens.data()),
        make_(parsed.source, parsed.text, count * kBytesPerNode) {}

  jit::TreeRef run(const Node& root) {
    c10::SmallVector<Operand, 32> stack;
    for (const Node* node = &root - (root.size - 1); node <= &root; ++node) {
      Operand* first = stack.end();
      for (std::size_t covered = 1; covered < node->size; covered += first->node->size) {
        --first;
      }
      Subtree lowered = lower(*node, first, stack.end());
      stack.erase(first, stack.end());
      stack.push_back({std::move(lowered), node});
    }
    return std::move(stack.back().tree);
  }

 private:
  static constexpr std::size_t kBytesPerNode = 400;

  int kindAt(std::size_t token) const { return tokens_[token].kind; }
  Span at(std::size_t token) const { return {tokens_[token].start, tokens_[token].end}; }
  Span firstTokenOf(const Operand& operand) const { return at(operand.node->firstToken); }
  Span after(const Operand& operand) const { return at(operand.node->endToken); }
  std::string_view spelling(std::size_t token) const {
    return {text_.data() + tokens_[token].start, tokens_[token].end - tokens_[token].start};
  }

  Subtree identifier(std::size_t token) {
    return make_.holding(TK_IDENT, at(token), spelling(token));
  }
  Subtree none(Span span) { return make_.leaf(TK_OPTION, span); }
  Subtree maybe(Span span, Subtree& value) {
    return value.tree ? make_.node(TK_OPTION, span, value) : none(span);
  }
  Subtree maybe(Subtree& value) { return maybe(value.span, value); }

  // `child` up to `end` are the node's children, in the order that node_kinds.h gives.
  Subtree lower(const Node& node, Operand* child, Operand* end) {
    const std::size_t first = node.firstToken;
    const Span opener = at(first);
    switch (node.kind) {
      case NodeKind::Name:
        return make_.node(TK_VAR, opener, identifier(first));
      case NodeKind::Number:
        return make_.holding(TK_CONST, opener, spelling(first));
      case NodeKind::String:
        return string(node);
      case NodeKind::Constant:
        return make_.leaf(kindAt(first), opener);
      case NodeKind::Ellipsis:
        return make_.leaf(TK_DOTS, opener);
      case NodeKind::Group:
      case NodeKind::ListComprehension:
        return std::move(child[0]);
      case NodeKind::Tuple:
        return wrap(TK_TUPLE_LITERAL,
                    make_.list(child == end ? at(node.endToken) : child->span, child, end));
      case NodeKind::List:
        return wrap(TK_LIST_LITERAL, make_.list(opener, child, end));
      case NodeKind::Dict:
        return make_.node(TK_DICT_LITERAL, at(first + 1), make_.list(at(first + 1), child, end, 2),
                          make_.list(at(first + 1), child + (child != end), end, 2));
      case NodeKind::Comprehension:
        return make_.node(TK_LIST_COMP, after(child[0]), child[0], child[1], child[2]);
      case NodeKind::DictComprehension:
        return make_.node(TK_DICT_COMP, at(first + 1), child[0], partOf(child[1], 0),
                          partOf(child[1], 1), partOf(child[1], 2));
      case NodeKind::Conditional:
        return make_.node(TK_IF_EXPR, after(child[0]), child[1], child[0], child[2]);
      case NodeKind::Unary:
        return unary(kindAt(first), opener, child[0]);
      case NodeKind::Binary:
        return binary(child[0], child[1]);
      case NodeKind::Attribute:
        return make_.node('.', at(node.endToken - 1), child[0], identifier(node.endToken - 1));
      case NodeKind::Call:
        return call(child, end);
      case NodeKind::KeywordArgument:
        return make_.node(TK_ATTRIBUTE, opener, identifier(first), child[0]);
      case NodeKind::Subscript:
        return subscript(child, end);
      case NodeKind::Slice:
        return make_.node(TK_SLICE_EXPR, opener, maybe(opener, child[0]), maybe(opener, child[1]),
                          maybe(opener, child[2]));

      case NodeKind::Block:
      case NodeKind::Expressions:
        return make_.list(opener, child, end);
      case NodeKind::If:
        return ifStatement(first + (kindAt(first) == TK_ELIF), child);
      case NodeKind::While:
        return make_.node(TK_WHILE, opener, child[0], child[1]);
      case NodeKind::For:
        return make_.node(TK_FOR, opener, child[0], child[1], child[2]);
      case NodeKind::With:
        return make_.node(TK_WITH, opener, make_.list(at(first + 1), child, end - 1), end[-1]);
      case NodeKind::WithItem:
        return make_.node(TK_WITH_ITEM, child[0].span, child[0],
                          child[1].tree ? maybe(child[1]) : none(child[0].span));
      case NodeKind::Return:
        return child->tree ? make_.node(TK_RETURN, opener, child[0])
                           : make_.node(TK_RETURN, opener, make_.leaf(TK_NONE, opener));
      case NodeKind::Raise:
        return make_.node(TK_RAISE, opener, child[0]);
      case NodeKind::Assert:
        return make_.node(TK_ASSERT, opener, child[0], maybe(opener, child[1]));
      case NodeKind::Global:
        std::for_each(child, end, [](Subtree& name) { name = partOf(name, 0); });
        [[fallthrough]];
      case NodeKind::Delete:
        return make_.node(kindAt(first), opener, make_.list(at(first + 1), child, end));
      case NodeKind::Pass:
      case NodeKind::Break:
      case NodeKind::Continue:
        return make_.leaf(kindAt(first), opener);
      case NodeKind::ExpressionStatement:
        return wrap(TK_EXPR_STMT, std::move(child[0]));
      case NodeKind::Assignment:
        return make_.node(TK_ASSIGN, child->span, make_.list(child->span, child, end - 1),
                          maybe(end[-1]), none(after(child[0])));
      case NodeKind::AnnotatedAssignment:
        return make_.node(TK_ASSIGN, child->span, make_.list(child->span, child, child + 1),
                          child[2].tree ? maybe(child[2]) : none(child->span), maybe(child[1]));
      case NodeKind::AugmentedAssignment:
        return augmentedAssignment(child[1].node->endToken, child[0], child[2]);

      case NodeKind::Class:
        return classDefinition(first + 1, child[0], child[1]);
      case NodeKind::Function:
      case NodeKind::Method:
        return function(node, child);
      case NodeKind::Parameters:
        return parameters(opener, child, end);
      case NodeKind::Parameter:
        // Whether it is keyword-only is added by its parent.
        return make_.node(TK_PARAM, opener, identifier(first), maybe(child[0]), maybe(child[1]));
      case NodeKind::TypeComment:
        return typeComment(first, child, end);
      default:
        return {{}, opener};
    }
  }

  Subtree wrap(int kind, Subtree&& child) { return make_.node(kind, child.span, child); }
  static Subtree partOf(const Subtree& whole, std::size_t index) {
    return SubtreeMaker::of(whole.tree->tree(index));
  }

  Subtree string(const Node& node) {
    std::string value;
    for (std::size_t token = node.firstToken; token < node.endToken; ++token) {
      value += detail::unescape(spelling(token)).value();
    }
    return make_.holding(TK_STRINGLITERAL, at(node.firstToken), std::move(value));
  }

  Subtree unary(int kind, Span sign, Subtree& operand) {
    if (kind == '-' && operand.tree->kind() == TK_CONST) {
      return make_.holding(TK_CONST, operand.span, '-' + operand.tree->tree(0)->stringValue());
    }
    return make_.node(kind == '-'   ? TK_UNARY_MINUS
                      : kind == '*' ? TK_STARRED
                                    : kind,
                      sign, operand);
  }

  Subtree binary(Operand& left, Subtree& right) {
    const int kind = kindAt(left.node->endToken);
    return kind == TK_NOTIN ? wrap(TK_NOT, make_.node(TK_IN, after(left), left, right))
                            : make_.node(kind, after(left), left, right);
  }

  Subtree call(Operand* callee, Operand* end) {
    const Span bracket = after(*callee);
    c10::SmallVector<Subtree, 4> keywords;
    for (Operand* argument = callee + 1; argument != end; ++argument) {
      if (argument->node->kind == NodeKind::KeywordArgument) {
        keywords.push_back(std::move(*argument));
      }
    }
    return make_.node(TK_APPLY, bracket, *callee, make_.list(bracket, callee + 1, end),
                      make_.list(bracket, keywords.begin(), keywords.end()));
  }

  Subtree subscript(Operand* object, Operand* end) {
    Subtree indices = make_.list(after(*object), object + 1, end);
    return make_.node(TK_SUBSCRIPT, {indices.span.start, indices.span.end + 1}, *object, indices);
  }

  Subtree ifStatement(std::size_t token, Operand* child) {
    Operand* const other = &child[2];
    return make_.node(TK_IF, at(token), child[0], child[1],
                      other->node->kind == NodeKind::Block
                          ? std::move(*other)
                          : make_.list(other->span, other, other + 1));
  }

  Subtree augmentedAssignment(std::size_t token, Subtree& target, Subtree& value) {
    return make_.node(TK_AUG_ASSIGN, target.span, target,
                      make_.leaf(operatorIn(kindAt(token), spelling(token)), at(token)), value);
  }

  Subtree classDefinition(std::size_t name, Subtree& base, Subtree& body) {
    return make_.node(TK_CLASS_DEF, at(name), identifier(name),
                      base.tree ? maybe(base) : none(at(name)), body, none(at(name)),
                      none(at(name)));
  }

  Subtree function(const Node& node, Operand* child) {
    Operand& result = child[1];
    Subtree declaration =
        make_.node(TK_DECL, child[0].span, child[0], maybe(firstTokenOf(result), result));
    if (child[2].tree) {
      declaration = SubtreeMaker::of(jit::mergeTypesFromTypeComment(
          jit::Decl(declaration.tree), jit::Decl(child[2].tree), node.kind == NodeKind::Method));
    }
    Subtree body = std::move(child[3]);
    // The range of a body on the same line takes in the token after it, and not its first.
    if (kindAt(result.node->endToken + 1) != TK_INDENT) {
      body = make_.node(TK_LIST, at(node.endToken), partOf(body, 0));
    }
    return make_.node(TK_DEF, at(node.firstToken + 1), identifier(node.firstToken + 1), declaration,
                      body);
  }

  Subtree parameters(Span bracket, Operand* child, Operand* end) {
    int isKeywordOnly = TK_FALSE;
    for (Operand* parameter = child; parameter != end; ++parameter) {
      if (parameter->tree) {
        jit::TreeList& parts = static_cast<Branch&>(*parameter->tree).children;
        const jit::SourceRange& type = parts[1]->range();
        const Span span{static_cast<std::uint32_t>(type.start()),
                        static_cast<std::uint32_t>(type.end())};
        parts.push_back(make_.leaf(isKeywordOnly, span).tree);
      } else {
        isKeywordOnly = TK_TRUE;
      }
    }
    return make_.list(bracket, child, end);
  }

  Subtree typeComment(std::size_t mark, Operand* child, Operand* end) {
    Operand& result = end[-1];
    std::for_each(child, &result, [&](Subtree& type) {
      type = make_.node(TK_PARAM, type.span, make_.holding(TK_IDENT, type.span, ""), maybe(type),
                        none(type.span), make_.leaf(TK_FALSE, type.span));
    });
    return make_.node(TK_DECL, at(mark), make_.list(at(mark + 1), child, &result),
                      maybe(firstTokenOf(result), result));
  }

  std::string_view text_;
  const TokenList::Token* tokens_;
  SubtreeMaker make_;
};

}  // namespace

jit::TreeRef lower(const ParsedText& parsed, std::size_t root) {
  return Lowering(parsed, parsed.nodes[root].size).run(parsed.nodes[root]);
}

}  // namespace tslex::frontend
