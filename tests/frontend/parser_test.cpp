// The frontend's Parser, which is linked into this program.
#include <gtest/gtest.h>
#include <torch/csrc/jit/frontend/parser.h>
#include "frontend/comparison/describe.h"

#include <mutex>
#include <thread>

#include "support/parser_properties.h"
#include "support/sources.h"
#include "support/syntax_properties.h"

namespace torch::jit {
namespace {

using namespace tslex::support;
using tslex::comparison::describe;

template <class Generate>
void expectLibTorchsResults(int rounds, Generate generate) {
  Generator generator(2);
  int judged = 0;
  for (int round = 0; round < rounds; ++round) {
    const std::string text = generate(generator);
    const std::optional<std::string> problem = checkParser(text, round % 4 == 0 ? round % 7 : 0);
    ASSERT_EQ(problem.value_or(""), "") << text;
    judged += problem.has_value();
  }
  EXPECT_GT(judged, rounds * 3 / 4);
}

TEST(Parser, IsLibTorchsOnScripts) {
  expectLibTorchsResults(8000, generateScript);
}

TEST(Parser, IsLibTorchsOnExpressionsAndTypeComments) {
  expectLibTorchsResults(4000, [](Generator& generator) {
    const std::string first = generateExpression(generator);
    return generator.below(4) == 0
               ? "# type: (" + first + ") -> " + generateExpression(generator) + "\n"
               : first + "\n";
  });
}

TEST(Parser, FollowsTheRules) {
  EXPECT_EQ(Parser(copiedSource("a is note")).parseExp().kind(), TK_IS);
  EXPECT_EQ(Var(Parser(copiedSource("maß")).parseExp()).name().name(), "maß");
}

TEST(Parser, AFailedAssertionOfPyTorchsGainsThePlace) {
  try {
    Parser(copiedSource("def f():\n  a b\n")).parseFunction(false);
    FAIL();
  } catch (const c10::Error& error) {
    EXPECT_NE(error.msg().find("found 'ident' here:\ndef f():\n  a b\n    ~ <--- HERE"),
              std::string::npos);
  }
}

TEST(Parser, TakesDeepNestingAndLongChains) {
  const auto nested = [](size_t depth) {
    return copiedSource(std::string(depth, '[') + std::string(depth, ']'));
  };
  EXPECT_EQ(Parser(nested(3000)).parseExp().kind(), TK_LIST_LITERAL);
  EXPECT_THROW(Parser(copiedSource(std::string(100'000, '~'))).parseExp(), ErrorReport);
  std::string chain = "def f():\n if a:\n  pass\n";
  for (int link = 0; link < 3000; ++link) {
    chain += " elif a:\n  pass\n";
  }
  EXPECT_EQ(Parser(copiedSource(chain)).parseFunction(false)->range().end(), chain.size());
}

TEST(Parser, ANodeOrARangeKeepsItsSourceAliveAndNoLonger) {
  auto source = copiedSource("f(a, b) + c");
  const std::weak_ptr<Source> watch = source;
  TreeRef callee = Parser(std::exchange(source, nullptr)).parseExp().get()->tree(0)->tree(0);
  EXPECT_EQ(callee->range().text().str(), "f");
  SourceRange range = std::exchange(callee, TreeRef())->range();
  EXPECT_EQ(range.text().str(), "f");
  range = SourceRange();
  EXPECT_TRUE(watch.expired());
}

TEST(Parser, ATreeCanBeMapped) {
  const TreeRef tree = Parser(copiedSource("a + 1")).parseExp();
  EXPECT_EQ(describe(tree->map([](TreeRef child) { return child; })), describe(tree));
  const TreeRef swapped = tree->map([&](const TreeRef& /*child*/) { return tree->tree(1); });
  EXPECT_EQ(BinOp(swapped).lhs().kind(), TK_CONST);
}

TEST(Parser, ManyThreadsFreeEachOthersTrees) {
  std::string text = "def f(a):\n";
  for (int line = 0; line < 200; ++line) {
    text += "  a = a.b(c, a_name_too_long_for_a_small_string=[1, 'd'])\n";
  }
  const auto source = copiedSource(text);
  const std::string wanted = describe(Parser(source).parseFunction(false)->tree(2)->tree(7));
  std::mutex mutex;
  std::vector<TreeRef> shared(4);
  std::vector<std::thread> threads(8);
  for (std::thread& thread : threads) {
    thread = std::thread([&] {
      for (size_t round = 0; round < 40; ++round) {
        // The rest of the tree dies here, and this statement in whichever thread takes it.
        const TreeRef whole = Parser(source).parseFunction(false);
        TreeRef statement = whole->tree(2)->tree(7);
        {
          const std::lock_guard lock(mutex);
          statement.swap(shared[round % shared.size()]);
        }
        EXPECT_TRUE(!statement || describe(statement) == wanted);
      }
    });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
  shared.clear();
  EXPECT_EQ(source.use_count(), 1);
}

}  // namespace
}  // namespace torch::jit
