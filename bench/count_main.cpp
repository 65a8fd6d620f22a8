// Runs one pass of each lexer benchmark between two marks, for qemu_counter.cpp to count.
// Usage: tslex_count WORKLOAD_FOLDER REGEX
#include <sched.h>

#include <iostream>
#include <regex>

#include "suite.h"

namespace {
std::vector<std::pair<std::string, std::function<tslex::bench::Pass()>>> benchmarks;
}

void tslex::bench::add(const std::string& pattern, const Workload& workload,
                       const std::string& lexer, std::function<Pass()> prepare) {
  benchmarks.emplace_back(pattern + "/" + workload.name + "/" + lexer, std::move(prepare));
}

int main(int argc, char** argv) try {
  if (argc != 3) {
    throw std::runtime_error("usage: tslex_count WORKLOAD_FOLDER REGEX");
  }
  const auto workloads = tslex::bench::readWorkloads(argv[1]);
  tslex::bench::addDropInBenchmarks(workloads);
  tslex::bench::addBulkBenchmarks(workloads);
  const std::regex wanted(argv[2]);
  for (const auto& [name, prepare] : benchmarks) {
    if (std::regex_search(name, wanted)) {
      const tslex::bench::Pass pass = prepare();
      pass();  // Binds symbols and grows the heap.
      sched_yield();
      const std::size_t tokens = pass();
      sched_yield();
      std::cerr << name << " has " << tokens << " tokens\n";
    }
  }
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
