#include <hwy/targets.h>
#include <sys/mman.h>
#include <tslex/tokenize.h>
#include <unistd.h>
#include "reference/reference.h"

#include <thread>

#include "support/bulk_lexer.h"
#include "support/examples.h"
#include "support/generator.h"
#include "support/lexer_suite.h"
#include "support/properties.h"

namespace tslex::support {
namespace {

// Every kernel, or the one that TSLEX_KERNEL names.
const std::vector<Kernel>& testedKernels() {
  static const std::vector<Kernel> tested = [] {
    const char* const only = std::getenv("TSLEX_KERNEL");
    std::vector<Kernel> all = kernels();
    std::erase_if(all, [&](const Kernel& one) { return only != nullptr && one.name != only; });
    return !all.empty() ? all : throw std::runtime_error("TSLEX_KERNEL names no kernel here");
  }();
  return tested;
}

std::vector<NamedLexer> everyKernel() {
  std::vector<NamedLexer> lexers;
  for (const Kernel& kernel : testedKernels()) {
    lexers.push_back({std::string(kernel.name),
                      [&](std::string_view text) { return lexWithKernel(kernel, text); }});
  }
  return lexers;
}

}  // namespace

INSTANTIATE_TEST_SUITE_P(Bulk, Language, testing::ValuesIn(everyKernel()),
                         testing::PrintToStringParamName());

namespace {

// Ordinary tokens, `size` bytes of them, which keep the vector path at work.
std::string filler(std::size_t size) {
  std::string text;
  while (text.size() < size) {
    text += "a,b.c ";
  }
  return size == 0 ? "" : text.substr(0, size - 1) + ' ';
}

void expectRight(const std::string& text) {
  for (const Kernel& kernel : testedKernels()) {
    ASSERT_EQ(checkOutcome(lexWithKernel(kernel, text), text), "")
        << kernel.name << ' '
        << testing::PrintToString(
               text.substr(text.size() - std::min<std::size_t>(text.size(), 400)));
  }
}

std::vector<std::string> samples() {
  std::vector<std::string> texts = exampleTexts();
  texts.insert(texts.end(), fragments().begin(), fragments().end());
  for (const char* run : {"n", "7", " "}) {
    texts.emplace_back(70, *run);
  }
  texts.push_back("'" + std::string(130, 's') + "'");
  for (const std::size_t size : {1, 30, 70, 140}) {
    for (const char* end : {"\n", "\r\n", "\r", " #'(\n"}) {
      texts.push_back("#" + std::string(size, 'c') + end);
    }
  }
  texts.insert(texts.end(),
               {"'#'", "'#'#'\n", "'''#\n#'''", "->=", "->>", "-->", "1e->", "#\xC3\xA9\n"});
  return texts;
}

TEST(Bulk, TokensCrossEachBlockBoundary) {
  for (const std::string& sample : samples()) {
    for (std::size_t lead = 0; lead <= 130; ++lead) {
      ASSERT_NO_FATAL_FAILURE(expectRight(filler(lead) + sample + ' ' + filler(70)));
    }
  }
}

// A round ends after about a thousand tokens, and works on them in blocks of 64.
TEST(Bulk, LinesAndPhrasesCrossTheEndOfARoundAndOfABlockOfTokens) {
  for (const char* sample :
       {"\n  b\n\n\n   c\n  d\ne", "(not\n\n in) is\nnot is not", "\n  b\n c", "\n b)(\n)\nc"}) {
    for (const std::size_t base : {50, 930}) {
      for (std::size_t lead = base; lead < base + 100; ++lead) {
        ASSERT_NO_FATAL_FAILURE(expectRight(std::string(lead, ',') + sample + ' ' + filler(200)));
      }
    }
  }
}

TEST(Bulk, DeepBracketsAreToldFromStrayOnes) {
  for (std::size_t depth = 1; depth < 20; ++depth) {
    for (const std::size_t stray : {0, 1}) {
      const std::string brackets = std::string(depth, '(') + '\n' + std::string(depth + stray, ')');
      ASSERT_NO_FATAL_FAILURE(expectRight('a' + brackets + "\nb(\n)\n" + filler(200)));
    }
  }
}

TEST(Bulk, LongSeededPrograms) {
  Generator generator(7);
  int lexedToTheEnd = 0;
  for (int i = 0; i < 300; ++i) {
    std::string text = 'x' + filler(generator.below(3000));
    for (int part = 0; part < 20; ++part) {
      // An error would hide all that follows it.
      const std::string lines = '\n' + generator.program(1 + generator.below(4)) + '\n';
      if (!reference::lexAsTslex('x' + lines + 'x').failure) {
        text += lines + filler(generator.below(600));
      }
    }
    lexedToTheEnd += reference::lexAsTslex(text).failure ? 0 : 1;
    ASSERT_NO_FATAL_FAILURE(expectRight(text));
  }
  EXPECT_GT(lexedToTheEnd, 200);
}

TEST(Bulk, TextsThatDefeatTheVectorPath) {
  for (const std::string& unit :
       {std::string("'a' "), std::string("# c\n"), std::string("\xC3\xA9 "), std::string(")"),
        std::string("a \\\n"), std::string("\n"), std::string("\n a\nb"),
        "#" + std::string(5000, 'c') + "\na"}) {
    std::string text = "x ";
    while (text.size() < 200'000) {
      text += unit;
    }
    expectRight(text + filler(5000));
  }
}

TEST(Bulk, ClosesThousandsOfBlocksAtOnce) {
  std::string text;
  for (std::size_t depth = 0; depth < 3000; ++depth) {
    text += std::string(depth, ' ') + "a,b\n";
  }
  expectRight(text);
  expectRight(text + filler(100));
}

TEST(Bulk, ReadsNothingBeforeOrAfterTheText) {
  const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
  void* const pages = mmap(nullptr, 3 * page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  ASSERT_NE(pages, MAP_FAILED);
  char* const readable = static_cast<char*>(pages) + page;
  ASSERT_EQ(mprotect(readable, page, PROT_READ | PROT_WRITE), 0);
  TokenList list;
  for (const std::string& sample : samples()) {
    for (const std::size_t lead : {0, 9, 16, 55, 61, 62, 63, 64, 65, 127, 128}) {
      const std::string text = filler(lead) + sample;
      for (char* const start : {readable, readable + page - text.size()}) {
        text.copy(start, text.size());
        for (const Kernel& kernel : testedKernels()) {
          const PlacedError error = tokenize({start, text.size()}, list, kernel);
          ASSERT_EQ(checkOutcome(outcomeOf(text, list, error), text), "")
              << kernel.name << ' ' << text;
        }
      }
    }
  }
  munmap(pages, 3 * page);
}

TEST(Bulk, RefusesFourGibibytesWithoutReadingThem) {
  TokenList list;
  ASSERT_FALSE(tokenize("a", list));
  const char byte = 0;
  EXPECT_EQ(tokenize({&byte, std::size_t{1} << 32}, list).fault, Fault::TooLarge);
  EXPECT_TRUE(list.empty());
  EXPECT_EQ(causeOf(Fault::TooLarge), "the text is 4 GiB or more");
}

TEST(Bulk, ANullViewIsAnEmptyText) {
  TokenList list;
  ASSERT_FALSE(tokenize({}, list));
  ASSERT_EQ(list.size(), 1U);
  EXPECT_EQ(list[0].kind, TK_EOF);
}

TEST(TokenList, HoldsAtMostTenBytesATokenAndIsReused) {
  const std::string text = filler(1'000'000);
  TokenList list;
  ASSERT_FALSE(tokenize(text, list));
  const std::size_t capacity = list.capacity();
  EXPECT_LE(9 * capacity, 10 * list.size());
  ASSERT_FALSE(tokenize("a b", list));
  EXPECT_EQ(list.size(), 3U);
  EXPECT_EQ(list.capacity(), capacity);

  const TokenList moved = std::move(list);
  EXPECT_EQ(moved[1].start, 2U);
}

TEST(Bulk, ManyThreadsTokenizeOneText) {
  const std::string text = filler(5000) + "\n" + Generator(8).program(20);
  std::vector<std::string> problems(8, "did not run");
  std::vector<std::thread> threads;
  threads.reserve(problems.size());
  for (std::string& problem : problems) {
    threads.emplace_back([&] {
      TokenList list;
      const PlacedError error = tokenize(text, list);
      problem = checkOutcome(outcomeOf(text, list, error), text);
    });
  }
  for (std::thread& thread : threads) {
    thread.join();
  }
  EXPECT_EQ(problems, std::vector<std::string>(8));
}

TEST(Kernels, AreThoseThatHighwayWouldDispatchTo) {
  std::vector<std::string_view> expected;
#if defined(__x86_64__)
  if ((hwy::SupportedTargets() & HWY_AVX3) != 0) {
    expected.emplace_back("avx512");
  }
  if ((hwy::SupportedTargets() & HWY_AVX2) != 0) {
    expected.emplace_back("avx2");
  }
#elif defined(__aarch64__)
  expected.emplace_back("neon");
#endif
  expected.emplace_back("portable");
  std::vector<std::string_view> names;
  for (const Kernel& kernel : kernels()) {
    names.push_back(kernel.name);
  }
  EXPECT_EQ(names, expected);
}

}  // namespace
}  // namespace tslex::support
