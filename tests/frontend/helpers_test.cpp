// The frontend's helpers are linked into this program, and compared with LibTorch's own.
#include <gtest/gtest.h>
#include <torch/csrc/jit/frontend/source_range.h>
#include <torch/csrc/jit/ir/irparser.h>
#include <torch/csrc/jit/passes/subgraph_rewrite.h>
#include "frontend/prebuilt.h"

#include <tuple>

#include "support/generator.h"
#include "support/sources.h"

namespace torch::jit {
namespace {

using tslex::frontend::prebuilt;
namespace support = tslex::support;

// Whole and in pieces. Some are empty, and some end in a line end.
std::vector<support::SourcePtr> sources() {
  support::Generator generator(1);
  std::vector<support::SourcePtr> all;
  for (size_t round = 0; round < 200; ++round) {
    const std::string text = generator.text().substr(0, round % 70);
    all.push_back(support::copiedSource(text));
    all.push_back(support::unterminatedSource(text + '\n'));
    all.push_back(support::cordSource(text + "\n\n", support::cutsEvery(1 + round % 9, text)));
  }
  return all;
}

TEST(Helpers, AreNotLibTorchs) {
  EXPECT_NE(prebuilt<&StringCordView::find>(), &StringCordView::find);
  EXPECT_NE(prebuilt<&StringCordView::iter_for_pos>(), &StringCordView::iter_for_pos);
}

TEST(Helpers, FindIsLibTorchs) {
  const auto theirs = prebuilt<&StringCordView::find>();
  size_t hits = 0;
  for (const auto& source : sources()) {
    const StringCordView& cord = source->text_str();
    for (const std::string& sought : {std::string(1, '\0'), {"\n"}, {" "}, {"\xC3"}, {"  "}, {}}) {
      for (size_t start = 0; start <= cord.size() + 1; ++start) {
        const size_t found = cord.find(sought, start);
        ASSERT_EQ(found, (cord.*theirs)(sought, start)) << cord.str() << " from " << start;
        hits += sought.size() == 1 && found != std::string::npos;
      }
    }
  }
  EXPECT_GT(hits, 10'000U);
}

// All that can be seen of an iterator, here and at each later step.
auto walk(StringCordView::Iterator iterator) {
  std::vector<std::tuple<size_t, const char*, size_t>> steps;
  for (; iterator.has_next(); ++iterator) {
    steps.emplace_back(iterator.pos(), iterator.rest_line().data(), iterator.rest_line().size());
  }
  steps.emplace_back(iterator.pos(), nullptr, iterator.rest_line().size());
  return steps;
}

TEST(Helpers, IteratorsAreLibTorchs) {
  const auto theirs = prebuilt<&StringCordView::iter_for_pos>();
  for (const auto& source : sources()) {
    const StringCordView& cord = source->text_str();
    for (size_t offset = 0; offset <= cord.size() + 1; ++offset) {
      ASSERT_TRUE(cord.iter_for_pos(offset) == (cord.*theirs)(offset));
      ASSERT_EQ(walk(cord.iter_for_pos(offset)), walk((cord.*theirs)(offset)));
    }
  }
}

std::string rewritten(const std::string& text, const std::string& pattern,
                      const std::string& replacement = "%r = aten::relu(%x)") {
  const auto graphOf = [](const std::string& nodes) {
    return "graph(%x):\n  " + nodes + "\n  return (%r)";
  };
  auto graph = std::make_shared<Graph>();
  parseIR(graphOf(text), graph.get());
  SubgraphRewriter rewriter;
  rewriter.RegisterRewritePattern(graphOf(pattern), graphOf(replacement));
  rewriter.runOnGraph(graph);
  return graph->toString();
}

TEST(Helpers, ARememberedPatternStillMatchesAndStillFails) {
  using testing::IsNotSubstring, testing::IsSubstring;
  const std::string conv = "%r = quantized::conv2d(%x)";
  const std::string inBlock =
      "%r = prim::Closure()\n    block0():\n      "
      "%s = quantized::conv2d(%x)\n      -> (%s)";
  for (int round = 0; round < 2; ++round) {
    EXPECT_PRED_FORMAT2(IsNotSubstring, "relu", rewritten("%r = aten::tanh(%x)", conv));
    EXPECT_PRED_FORMAT2(IsSubstring, "relu", rewritten(conv, conv));
    EXPECT_PRED_FORMAT2(IsSubstring, "relu", rewritten(inBlock, conv));
    EXPECT_PRED_FORMAT2(
        IsSubstring, "relu",
        rewritten("%r = aten::tanh(%x)", "%r = aten::tanh(%x) # = quantized::conv"));
    EXPECT_ANY_THROW(rewritten("%r = aten::tanh(%x)", conv, "%r = $"));
  }
}

}  // namespace
}  // namespace torch::jit
