// Real text, from whichever LibTorch is installed.
#include <gtest/gtest.h>
#include <torch/csrc/jit/runtime/operator.h>
#include <torch/csrc/jit/runtime/serialized_shape_function_registry.h>
#include "reference/checker.h"

#include "support/properties.h"
#include "support/torch_lexers.h"

namespace tslex::support {
namespace {

void expectAllThreeAgree(const std::string& text) {
  ASSERT_EQ(checkDropIn(text), "") << text;
  ASSERT_EQ(checkStock(text), "") << text;
  ASSERT_FALSE(reference::firstDifference(lexWithDropIn, lexWithStock, text)) << text;
}

TEST(LibTorchText, EveryRegisteredSchema) {
  const auto operators = torch::jit::getAllOperators();
  EXPECT_GT(operators.size(), 2000U);
  for (const auto& op : operators) {
    expectAllThreeAgree(c10::toString(op->schema()));
  }
  std::cout << operators.size() << " schemas\n";
}

TEST(LibTorchText, TheShapeFunctions) {
  ASSERT_FALSE(lexWithDropIn(torch::jit::GetSerializedShapeFunctions()).failure);
  expectAllThreeAgree(torch::jit::GetSerializedShapeFunctions());
}

}  // namespace
}  // namespace tslex::support
