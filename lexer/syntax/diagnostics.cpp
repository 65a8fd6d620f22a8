#include "diagnostics.h"

#include <tslex/core/cause.h>
#include <tslex/core/headline.h>

#include "literals.h"

namespace tslex::TSLEX_RELEASE::detail::grammar {
namespace {

using syntax::Diagnostic;
using syntax::Tree;

// The token at which PyTorch's range for an expression starts. That leaves out parentheses, the
// brace of a dict, the bracket of a comprehension and the sign of a number.
std::size_t firstTokenInPyTorch(const Node* node, const Tree& tree) {
  const Node* sign = nullptr;  // The outermost of the signs that a number would absorb.
  for (;;) {
    const bool isMinus = node->kind == NodeKind::Unary && tree.tokens[node->firstToken].kind == '-';
    if (isMinus || node->kind == NodeKind::Group) {
      sign = isMinus && sign == nullptr ? node : sign;
      --node;
    } else if (sign != nullptr && node->kind != NodeKind::Number) {
      return sign->firstToken;
    } else if (node->kind == NodeKind::Dict || node->kind == NodeKind::DictComprehension) {
      return node->firstToken + 1;
    } else if (node->kind == NodeKind::Tuple && node->size == 1) {
      return node->endToken;
    } else if (node->size == 1 || node->kind == NodeKind::Unary || node->kind == NodeKind::List) {
      return node->firstToken;
    } else {
      node = Tree::children(*node).front();
    }
  }
}

}  // namespace

std::string describeEscape(std::string_view literal) {
  TextCursor escaped{literal, findRefusedEscape(literal) + 1};
  const std::size_t backslash = escaped.position - 1;
  readCharacter(escaped);
  return "PyTorch refuses the escape `" +
         printable(literal.substr(backslash, escaped.position - backslash)) +
         "`; write each byte as three octal digits, such as \\015 for \\r";
}

Diagnostic diagnose(const Failure& failure, std::string_view text, const Error& error,
                    const Tree& tree) {
  using Cause = Failure::Cause;
  const auto atToken = [&](std::size_t token, std::string message,
                           Diagnostic::Cause cause = Diagnostic::Cause::Grammar) {
    return Diagnostic{cause, tree.tokens[token].start, std::move(message)};
  };
  const auto atNode = [&](const char* message) {
    return atToken(firstTokenInPyTorch(&tree.nodes[failure.at], tree), message);
  };
  const auto expected = [&](std::string_view what) {
    const std::string found(kindName(tree.tokens[failure.at].kind));
    return atToken(failure.at, "expected " + std::string(what) + " but found '" + found + "'");
  };
  switch (failure.cause) {
    case Cause::Unexpected:
    case Cause::NoAssignment:
      return expected(kindName(failure.expectedKind));
    case Cause::NoDefinition:
      return expected("`def` or `class`");
    case Cause::Escape: {
      const auto [kind, start, end] = tree.tokens[failure.at];
      return atToken(failure.at, describeEscape(text.substr(start, end - start)),
                     Diagnostic::Cause::Escape);
    }
    case Cause::TooDeep:
      return atToken(failure.at, describeDepthLimit(syntax::kDeepestNesting),
                     Diagnostic::Cause::Limit);
    case Cause::AfterEllipsis:
      return atToken(failure.at, "nothing can follow `...` in a list");
    case Cause::DefaultBeforeEllipsis:
      return atToken(failure.at, "a schema with `...` among its arguments can have no default");
    case Cause::TypeCommentLength:
      return atToken(Tree::children(tree.nodes[failure.at]).front()->firstToken,
                     "the type comment does not have one type for each parameter");
    case Cause::ComprehensionAmongItems:
      return atNode("a list comprehension cannot be one of several items in a list");
    case Cause::AnnotatedTargets:
      return atNode("an assignment with a type can have only one target");
    case Cause::AugmentedTargets:
      return atNode("an augmented assignment can have only one target");
    case Cause::OutOfTokens:
      break;
  }
  const std::string cause(causeOf(error.fault));
  return {Diagnostic::Cause::Lexical, error.start,
          error.start == error.end ? cause : headline(error, text) + " (" + cause + ")"};
}

}  // namespace tslex::TSLEX_RELEASE::detail::grammar
