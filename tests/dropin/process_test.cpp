// The places in a process's life where a lexer with hidden state would fail.
#include <gtest/gtest.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdlib>
#include <thread>

#include "support/generator.h"
#include "support/kinds.h"
#include "support/properties.h"
#include "support/sources.h"
#include "support/torch_lexers.h"

namespace tslex::support {
namespace {

bool lexesRightly() {
  return kindsOf(lexWithDropIn("def f(a):\n  return a is not 1.5 $")) ==
         "def ident ( ident ) : indent return ident is_not number error";
}

// Built before any static object of ordinary priority, and destroyed after all of them.
struct Outermost {
  bool lexedFirst = lexesRightly();

  ~Outermost() {
    if (!lexesRightly()) {
      std::abort();
    }
    if (exitCode != 0) {
      std::_Exit(exitCode);
    }
  }

  int exitCode = 0;
};

[[gnu::init_priority(101)]] Outermost outermost;

template <class Action>
int exitCodeOfChild(Action action) {
  EXPECT_EQ(std::fflush(nullptr), 0);
  const pid_t child = fork();
  if (child == 0) {
    action();
  }
  int status = 0;
  EXPECT_EQ(waitpid(child, &status, 0), child);
  return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
}

TEST(Process, LexesDuringStaticInitialization) {
  EXPECT_TRUE(outermost.lexedFirst);
}

TEST(Process, LexesAtExit) {
  EXPECT_EQ(exitCodeOfChild([] {
              outermost.exitCode = 42;
              std::exit(1);
            }),
            42);
}

TEST(Process, AChildCarriesOnWithItsParentsLexer) {
  const LexerPtr lexer = kTslexDriver.create(copiedSource("before after"));
  kTslexDriver.next(lexer.get());
  EXPECT_EQ(exitCodeOfChild([&] {
              std::_Exit(kTslexDriver.next(lexer.get()).text == "after" && lexesRightly() ? 42 : 1);
            }),
            42);
  EXPECT_EQ(kTslexDriver.next(lexer.get()).text, "after");
}

TEST(Process, ManyThreadsLexOneSource) {
  const std::string text = Generator(6).program(3) + "\nx\n y(1.5, 'a') is not z\n$";
  for (const SourcePtr& source : {copiedSource(text), cordSource(text, cutsEvery(9, text))}) {
    std::atomic<int> rightCount = 0;
    std::vector<std::thread> threads(8);
    for (std::thread& thread : threads) {
      thread = std::thread([&] {
        for (int i = 0; i < 50; ++i) {
          rightCount += checkOutcome(drain(kTslexDriver, source), text).empty() ? 1 : 0;
        }
      });
    }
    for (std::thread& thread : threads) {
      thread.join();
    }
    EXPECT_EQ(rightCount, 8 * 50);
    EXPECT_EQ(source.use_count(), 1);
  }
}

}  // namespace
}  // namespace tslex::support
