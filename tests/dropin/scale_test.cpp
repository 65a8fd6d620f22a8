// Huge inputs, on a small stack, with allocations counted. Work that grew faster than the input
// would not finish.
#include <gtest/gtest.h>
#include <pthread.h>
#include <torch/csrc/jit/frontend/lexer.h>

#include <functional>

#include "support/allocations.h"
#include "support/sources.h"

namespace tslex::support {
namespace {

namespace jit = torch::jit;

constexpr std::size_t kMillion = 1'000'000;

void onSmallStack(std::function<void()> action) {
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  ASSERT_EQ(pthread_attr_setstacksize(&attributes, std::size_t{256} * 1024), 0);
  pthread_t thread{};
  const auto run = [](void* argument) -> void* {
    (*static_cast<std::function<void()>*>(argument))();
    return nullptr;
  };
  ASSERT_EQ(pthread_create(&thread, &attributes, run, &action), 0);
  pthread_join(thread, nullptr);
  pthread_attr_destroy(&attributes);
}

struct Drained {
  std::size_t tokens = 0;  // Before EOF.
  Allocations allocations;
};

Drained drain(const SourcePtr& source) {
  Drained result;
  onSmallStack([&] {
    result.allocations = allocationsOf([&] {
      for (jit::Lexer lexer(source); lexer.next().kind != jit::TK_EOF;) {
        ++result.tokens;
      }
    });
  });
  return result;
}

std::string repeated(std::string_view unit, std::size_t count) {
  std::string text;
  text.reserve(unit.size() * count);
  while (count-- > 0) {
    text += unit;
  }
  return text;
}

// The iterator, the indent stack and the queue.
constexpr std::size_t kAllocationsPerLexer = 3;

void expectFlat(const SourcePtr& source, std::size_t tokens) {
  const Drained drained = drain(source);
  EXPECT_EQ(drained.tokens, tokens);
  EXPECT_EQ(drained.allocations.count, kAllocationsPerLexer);
  EXPECT_LT(drained.allocations.bytes, 1024U);
}

TEST(Scale, AMillionLinesWithNoToken) {
  for (const char* line : {"\n", "# c\n", "\\\n", "\r\n", "# type: ignore\n"}) {
    expectFlat(copiedSource("(not " + repeated(line, kMillion) + "in)"), 3);
  }
  expectFlat(copiedSource("a" + repeated("\n", kMillion) + "b"), 3);
}

TEST(Scale, AMillionOpenBrackets) {
  expectFlat(copiedSource(repeated("(", kMillion)), kMillion);
}

TEST(Scale, AMillionTokensAllocateNothing) {
  expectFlat(copiedSource(repeated("a.b = 1.5 + 'c'\n", kMillion / 8)), kMillion);
}

TEST(Scale, ATokenOf100Megabytes) {
  std::string text(100 * kMillion, '1');
  expectFlat(unterminatedSource(text), 1);
  text.front() = 'a';
  expectFlat(unterminatedSource(text), 1);
  text.front() = text.back() = '"';
  expectFlat(unterminatedSource(text), 1);
}

TEST(Scale, ACordOfManyPieces) {
  const std::string text =
      "'''" + repeated("'' ", kMillion / 10) + "'''" + repeated("#\n", kMillion / 10);
  const SourcePtr source = cordSource(text, cutsEvery(1, text));
  expectFlat(source, 2);
  EXPECT_EQ(jit::Lexer(source).cur().text(), text.substr(0, text.find('#')));
}

TEST(Scale, MemoryFollowsTheIndentationDepth) {
  constexpr std::size_t kDepth = 2000;
  std::string text;
  for (std::size_t depth = 0; depth <= kDepth; ++depth) {
    text += std::string(depth, ' ') + "a\n";
  }
  const Drained drained = drain(copiedSource(text));
  EXPECT_EQ(drained.tokens, 3 * kDepth + 2);
  EXPECT_LT(drained.allocations.bytes, 4 * kDepth * (sizeof(jit::Token) + sizeof(std::size_t)));
}

TEST(Scale, WantOfMemoryChangesNothing) {
  std::string text;
  for (std::size_t depth = 0; depth < 40; ++depth) {
    text += std::string(depth, ' ') + "a\n";
  }
  const auto kindsOf = [](jit::Lexer& lexer, std::size_t& failures) {
    std::string kinds;
    kinds.reserve(1000);
    while (lexer.cur().kind != jit::TK_EOF) {
      try {
        kinds += static_cast<char>(lexer.next().kind);
      } catch (const std::bad_alloc&) {
        ++failures;
      }
    }
    return kinds;
  };
  for (const SourcePtr& source : {copiedSource(text), cordSource(text, cutsEvery(7, text))}) {
    std::size_t failures = 0;
    jit::Lexer untroubled(source);
    std::string right;
    const std::size_t count = allocationsOf([&] { right = kindsOf(untroubled, failures); }).count;
    // The first allocation is that of `kinds`.
    for (std::size_t spared = 1; spared < count; ++spared) {
      jit::Lexer lexer(source);
      failAllocationAfter(spared);
      EXPECT_EQ(kindsOf(lexer, failures), right) << spared;
    }
    EXPECT_EQ(failures, count - 1);
    EXPECT_GT(failures, 5U);
  }
}

TEST(Scale, AnErrorAboutATokenOfManyLines) {
  jit::Lexer lexer(copiedSource("a '''" + repeated("x\n", kMillion) + "'''"));
  lexer.next();
  EXPECT_THROW(lexer.expect('('), tslex::detail::dropin::Exception);
}

}  // namespace
}  // namespace tslex::support
