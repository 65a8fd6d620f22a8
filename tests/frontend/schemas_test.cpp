// The frontend's schema parser, which is linked into this program.
#include "frontend/schemas.h"
#include <gtest/gtest.h>
#include <torch/csrc/jit/frontend/schema_type_parser.h>
#include <torch/csrc/jit/runtime/operator.h>

#include <thread>

#include "support/parser_properties.h"
#include "support/syntax_properties.h"

namespace torch::jit {
namespace {

using namespace tslex::support;

bool isBuiltHere(const std::string& text) try {
  return tslex::frontend::build(text, true).has_value();
} catch (const std::exception&) {
  return false;
}

TEST(Schemas, AreLibTorchsOnGeneratedOnes) {
  Generator generator(2);
  int built = 0;
  for (int round = 0; round < 10'000; ++round) {
    const std::string text = generateSchema(generator);
    const std::optional<std::string> problem = checkSchemaParser(text);
    ASSERT_EQ(problem.value_or(""), "") << text;
    built += problem && isBuiltHere(text);
  }
  EXPECT_GT(built, 1000);
}

TEST(Schemas, EveryRegisteredOneThatLibTorchReadsBackIsBuiltHere) {
  size_t built = 0;
  for (const auto& entry : getAllOperators()) {
    const std::string text = c10::toString(entry->schema());
    ASSERT_EQ(checkSchemaParser(text).value_or(""), "") << text;
    if (isBuiltHere(text)) {
      ++built;
    } else {
      EXPECT_ANY_THROW(parseSchema(text)) << text;
    }
  }
  EXPECT_GT(built, 2000U);
}

TEST(Schemas, NamesNeedNotBeAscii) {
  EXPECT_EQ(parseSchema("a::größe(int[2] maß=1) -> ()").arguments().at(0).name(), "maß");
  EXPECT_EQ(parseName("a::b.é").overload_name, "é");
}

TEST(Schemas, AMissingDefaultIsAnErrorInEveryRelease) {
  EXPECT_THROW(parseSchemaOrName("a(int a=1, int b) -> ()"), c10::Error);
}

TEST(Schemas, ShareNoDefaultList) {
  const auto sizes = [] {
    return parseSchema("a(int[] a=[1]) -> ()").arguments().at(0).default_value()->toIntList();
  };
  sizes().push_back(2);
  EXPECT_EQ(sizes().size(), 1U);
}

TEST(Schemas, StayRightWhenNoMoreCanBeRemembered) {
  for (int64_t value = 0; value < 20'000; ++value) {
    const auto schema = parseSchema(c10::str("a(int é=", value, ") -> ()"));
    ASSERT_EQ(schema.arguments().at(0).default_value()->toInt(), value);
  }
}

#if TORCH_VERSION_MAJOR * 100 + TORCH_VERSION_MINOR >= 212
TEST(Schemas, AnOpaqueNameCountsForAsLongAsItIsRegistered) {
  for (const std::string name : {"Device", "t", "Tensor", "Dict", "a.B"}) {
    const auto check = [&] {
      for (const std::string& type : {name, name + "[]?", "(int, " + name + ")"}) {
        EXPECT_EQ(checkSchemaParser("a(" + type + " a) -> ()"), "");
      }
    };
    check();
    registerOpaqueType(name);
    check();
    unregisterOpaqueType(name);
    check();
  }
  registerOpaqueType("Device");
  EXPECT_EQ(parseSchema("a(Device a) -> ()").arguments().at(0).type()->str(), "PyObject");
  unregisterOpaqueType("Device");
}
#endif

TEST(Schemas, ManyThreadsLearnAtOnce) {
  std::vector<std::thread> threads(8);
  for (std::thread& thread : threads) {
    thread = std::thread([] {
      for (int64_t size = 1; size < 200; ++size) {
        const auto schema = parseSchema(c10::str("a(SymInt[", size, "] a=7) -> ()"));
        EXPECT_EQ(schema.arguments().at(0).default_value()->toIntVector(),
                  std::vector<int64_t>(size, 7));
      }
    });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
}

}  // namespace
}  // namespace torch::jit
