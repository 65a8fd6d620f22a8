// Connects a target to the fuzzing engine.
#include <cstdint>
#include <cstdlib>
#include <ctime>
#include <filesystem>
#include <iostream>
#include <vector>

#include "support/scaling.h"
#include "target.h"

namespace {

// What libFuzzer's own statistics leave out, printed in their form.
struct Statistics {
  std::size_t judged = 0;
  std::size_t inputBytes = 0;
  std::size_t longestInput = 0;
  std::size_t longestText = 0;

  ~Statistics() {
    std::cerr << "stat::judged_units: " << judged << "\nstat::input_bytes: " << inputBytes
              << "\nstat::longest_input: " << longestInput
              << "\nstat::longest_text: " << longestText
              << "\nstat::processor_seconds: " << std::clock() / CLOCKS_PER_SEC << '\n';
  }
} statistics;

}  // namespace

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the runtimes' names.

// Without llvm-symbolizer, binutils can still put files and lines in a trace. Most runs free
// far less than the quarantine holds, and a larger one costs cache misses.
extern "C" const char* __asan_default_options() {
  return "allow_addr2line=1:handle_abort=1:quarantine_size_mb=1:"
         "thread_local_quarantine_size_kb=128:malloc_context_size=4:max_malloc_fill_size=64";
}

extern "C" const char* __ubsan_default_options() {
  return "print_stacktrace=1";
}

// Takes the default flags from fuzz/CMakeLists.txt, and the dictionary that lies beside the
// program. A flag on the command line wins.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
#ifdef TSLEX_CORE_ONLY
  std::cerr << "INFO: built with no LibTorch, so this fuzzes the core and not the drop-in\n";
#endif
  static std::vector<std::string> flags = {TSLEX_DEFAULT_FLAGS};
  if (const std::string dictionary = std::string(**argv) + ".dict";
      std::filesystem::exists(dictionary)) {
    flags.push_back("-dict=" + dictionary);
  }
  static std::vector<char*> arguments(*argv, *argv + *argc + 1);
  for (std::string& flag : flags) {
    arguments.insert(arguments.begin() + 1, flag.data());
  }
  *argv = arguments.data();
  *argc = static_cast<int>(arguments.size()) - 1;
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string text = tslex::support::expand({reinterpret_cast<const char*>(data), size});
  const tslex::fuzz::Verdict problem = tslex::fuzz::check(text);
  if (problem && !problem->empty()) {
    std::cerr << "FINDING: " << *problem << '\n';
    std::abort();
  }
  statistics.judged += problem ? 1 : 0;
  statistics.inputBytes += size;
  statistics.longestInput = std::max(statistics.longestInput, size);
  statistics.longestText = std::max(statistics.longestText, text.size());
  return 0;
}

// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
