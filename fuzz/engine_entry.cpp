// Connects a target to the fuzzing engine.
#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <iostream>
#include <vector>

#include "target.h"

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the runtimes' names.

// Without llvm-symbolizer, binutils can still put files and lines in a trace. One run frees
// far less than the quarantine holds, and a larger one costs cache misses.
extern "C" const char* __asan_default_options() {
  return "allow_addr2line=1:handle_abort=1:quarantine_size_mb=1:"
         "thread_local_quarantine_size_kb=128:malloc_context_size=4:max_malloc_fill_size=64";
}

extern "C" const char* __ubsan_default_options() {
  return "print_stacktrace=1";
}

// Uses the dictionary that lies beside the program. A later -dict on the command line wins.
extern "C" int LLVMFuzzerInitialize(int* argc, char*** argv) {
#ifndef TSLEX_HAS_LIBTORCH
  std::cerr << "INFO: built with no LibTorch, so this fuzzes the core and not the drop-in\n";
#endif
  const std::string dictionary = std::string(**argv) + ".dict";
  if (std::filesystem::exists(dictionary)) {
    static std::string flag = "-dict=" + dictionary;
    static std::vector<char*> arguments(*argv, *argv + *argc + 1);
    arguments.insert(arguments.begin() + 1, flag.data());
    *argv = arguments.data();
    ++*argc;
  }
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string problem = tslex::fuzz::check({reinterpret_cast<const char*>(data), size});
  if (!problem.empty()) {
    std::cerr << "FINDING: " << problem << '\n';
    std::abort();
  }
  return 0;
}

// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)
