// From the flat syntax tree to the tree that PyTorch's Parser builds, with the same ranges.
#pragma once

#include <torch/csrc/jit/frontend/tree.h>
#include <tslex/syntax/tree.h>

#include <memory>
#include <string_view>
#include <vector>

namespace tslex::frontend {

struct ParsedText {
  std::shared_ptr<torch::jit::Source> source;
  std::string_view text;                 // The source's, in one piece.
  std::vector<TokenList::Token> tokens;  // Up to the one after the last node.
  std::vector<syntax::Node> nodes;
};

// Lowers the subtree whose root is the node at this index.
torch::jit::TreeRef lower(const ParsedText& parsed, std::size_t root);

}  // namespace tslex::frontend
