// Loading a model searches each method of each submodule for four old forms of quantized
// convolution, and parses those patterns anew every time. That is a quarter of a load. This skips a
// search that cannot match, and leaves every other to LibTorch.
#include <torch/csrc/jit/ir/irparser.h>
#include <torch/csrc/jit/passes/subgraph_rewrite.h>

#include <atomic>
#include <memory>
#include <string>
#include <vector>

#include "prebuilt.h"

namespace torch::jit {
namespace {

// A pattern that LibTorch has run with no error.
struct KnownPattern {
  std::string pattern;
  std::string replacement;
  Symbol anchor;  // The kind of the node that a match ends in.
};

// Filled from the front and never freed, so it needs no lock.
std::atomic<const KnownPattern*> knownPatterns[64];

const KnownPattern* findKnown(const RewritePatternDescr& wanted) {
  for (const auto& slot : knownPatterns) {
    const KnownPattern* const known = slot.load(std::memory_order_acquire);
    if (known == nullptr ||
        (known->pattern == wanted.pattern && known->replacement == wanted.replacement)) {
      return known;
    }
  }
  return nullptr;
}

void remember(const RewritePatternDescr& described) {
  Graph graph;
  parseIR(described.pattern, &graph);
  if (graph.outputs().empty()) {
    return;
  }
  const Symbol anchor = graph.outputs()[0]->node()->kind();
  // Other kinds include the wildcards.
  if (anchor.ns() != Symbol::fromQualString("quantized::conv2d").ns()) {
    return;
  }
  auto known = std::make_unique<KnownPattern>(
      KnownPattern{described.pattern, described.replacement, anchor});
  for (auto& slot : knownPatterns) {
    if (const KnownPattern* empty = nullptr; slot.compare_exchange_strong(empty, known.get())) {
      static_cast<void>(known.release());
      return;
    }
  }
}

bool hasNode(const Graph& graph, Symbol kind) {
  for (std::vector<const Block*> blocks = {graph.block()}; !blocks.empty();) {
    const Block* const block = blocks.back();
    blocks.pop_back();
    for (const Node* const node : block->nodes()) {
      if (node->kind() == kind) {
        return true;
      }
      blocks.insert(blocks.end(), node->blocks().begin(), node->blocks().end());
    }
  }
  return false;
}

}  // namespace

void SubgraphRewriter::rewriteSinglePatternOnGraph(std::shared_ptr<Graph>& graph,
                                                   const RewritePatternDescr& pattern,
                                                   const std::vector<MatchFilter>& filters) {
  const bool isLoaders = pattern.value_name_map.empty() && nodes_to_delete_.empty() &&
                         pattern.pattern.find("= quantized::conv") != std::string::npos;
  const KnownPattern* const known = isLoaders ? findKnown(pattern) : nullptr;
  if (known != nullptr && !hasNode(*graph, known->anchor)) {
    return;
  }
  (this->*tslex::frontend::prebuilt<&SubgraphRewriter::rewriteSinglePatternOnGraph>())(
      graph, pattern, filters);
  if (isLoaders && known == nullptr) {
    remember(pattern);
  }
}

}  // namespace torch::jit
