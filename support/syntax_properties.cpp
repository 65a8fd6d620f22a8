#include "syntax_properties.h"

#include <tslex/syntax.h>
#include "reference/checker.h"
#include "reference/reference.h"

#include <algorithm>

#include "stock_parsers.h"

namespace tslex::support {
namespace {

using syntax::Diagnostic;
using syntax::Node;
using syntax::NodeKind;
using syntax::Tree;

// The root covers every node, and each node's children follow one another within its tokens.
bool isWellFormed(const Tree& tree) {
  return tree.root().size == tree.nodes.size() &&
         std::ranges::all_of(tree.nodes, [&](const Node& node) {
           std::size_t token = node.firstToken;
           std::size_t size = 1;
           for (const Node* const child : Tree::children(node)) {
             if (child->firstToken < token) {
               return false;
             }
             token = child->endToken;
             size += child->size;
           }
           return token <= node.endToken && node.endToken < tree.tokens.size() && size == node.size;
         });
}

bool isTouchedByARule(std::string_view text) {
  return firstDifference(reference::lexAsTslex(text), reference::lexAsStock(text), text)
      .has_value();
}

std::string shapeOf(const Tree& tree) {
  const std::vector<const Node*> parts = Tree::children(tree.root());
  const auto count = [](const Node* list) {
    return std::to_string(
        std::ranges::count(Tree::children(*list), NodeKind::Argument, &Node::kind));
  };
  return parts[1]->kind == NodeKind::Omitted ? "name" : count(parts[1]) + " -> " + count(parts[2]);
}

}  // namespace

std::string checkSyntax(std::string_view text, Verdicts& verdicts) {
  Tree tree;
  const Diagnostic error = syntax::parse(text, tree);
  if (error.cause == Diagnostic::Cause::Limit || isTouchedByARule(text)) {
    ++verdicts.untried;
    return {};
  }
  ++(error ? verdicts.refused : verdicts.accepted);
  const std::string ours = !error ? (isWellFormed(tree) ? kAccepts : "builds a malformed tree")
                           : error.cause == Diagnostic::Cause::Lexical
                               ? kCannotLex
                               : refusalAt(error.offset, text.size());
  const std::string theirs = verdictOfParser(std::string(text));
  return ours == theirs ? "" : "tslex " + ours + ", and PyTorch " + theirs;
}

bool endangersLibTorch(std::string_view schema) {
  Tree tree;
  syntax::parse(schema, tree, syntax::Goal::Schema);
  bool followsDefault = false;
  for (const Node& node : tree.nodes) {
    // The default of `int[N] a=1` is a list of N items.
    if (node.kind == NodeKind::ListType && tree.spelling(*(&node - 1), schema).size() > 4) {
      return true;
    }
    if (node.kind == NodeKind::Argument) {
      const bool hasDefault = (&node - 1)->kind != NodeKind::Omitted;
      if (followsDefault && !hasDefault && !survivesMissingDefaults()) {
        return true;
      }
      followsDefault |= hasDefault;
    }
    followsDefault &= node.kind != NodeKind::KeywordOnly && node.kind != NodeKind::Arguments;
  }
  return false;
}

std::string checkSchemaSyntax(std::string_view text, Verdicts& verdicts) {
  Tree tree;
  const Diagnostic error = syntax::parse(text, tree, syntax::Goal::Schema);
  if (error.cause == Diagnostic::Cause::Limit || isTouchedByARule(text) ||
      endangersLibTorch(text)) {
    ++verdicts.untried;
    return {};
  }
  if (!error && !isWellFormed(tree)) {
    return "tslex builds a malformed tree";
  }
  const std::string ours = error ? error.message : shapeOf(tree);
  const std::string theirs = shapeOfSchema(std::string(text));
  ++(theirs.empty() ? verdicts.refused : verdicts.accepted);
  return theirs.empty() || ours == theirs ? "" : "tslex: " + ours + ", and PyTorch: " + theirs;
}

}  // namespace tslex::support
