// A syntax tree as one array in postorder.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "../core/compiler.h"
#include "../core/token_list.h"
#include "node_kinds.h"

namespace tslex::TSLEX_RELEASE::syntax {

struct Node {
  NodeKind kind;
  std::uint32_t firstToken;
  std::uint32_t endToken;  // One past the last.
  std::uint32_t size;      // The nodes of its subtree, which are itself and those just before it.
};

// Keeps its memory from one use to the next. It does not refer to the text.
// A node that is passed to a member must be an element of `nodes`, and not a copy.
struct Tree {
  TokenList tokens;
  std::vector<Node> nodes;

  const Node& root() const { return nodes.back(); }

  // In the order of the text.
  static std::vector<const Node*> children(const Node& node) {
    std::vector<const Node*> found;
    for (std::size_t back = 1; back < node.size; back += found.back()->size) {
      found.push_back(&node - back);
    }
    std::reverse(found.begin(), found.end());
    return found;
  }

  // From the start of its first token to the end of its last.
  std::string_view spelling(const Node& node, std::string_view text) const {
    const std::size_t start = tokens[node.firstToken].start;
    return text.substr(
        start, node.firstToken == node.endToken ? 0 : tokens[node.endToken - 1].end - start);
  }

  // The name in a Class, Function, Method, Parameter, Attribute, KeywordArgument or Name.
  std::string_view name(const Node& node, std::string_view text) const {
    const bool isDefinition = node.kind == NodeKind::Class || node.kind == NodeKind::Function ||
                              node.kind == NodeKind::Method;
    const TokenList::Token token =
        tokens[node.kind == NodeKind::Attribute ? node.endToken - 1
                                                : node.firstToken + isDefinition];
    return text.substr(token.start, token.end - token.start);
  }
};

}  // namespace tslex::TSLEX_RELEASE::syntax
