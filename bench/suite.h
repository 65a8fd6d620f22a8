// What the benchmark program measures. Names are PATTERN/WORKLOAD/LEXER.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

namespace tslex::bench {

struct Workload {
  std::string name;
  std::vector<std::string> texts;
};

// From schemas.txt, serialized/, source/ and ir/, in that order.
std::vector<Workload> readWorkloads(const std::filesystem::path& folder);

std::size_t countTokens(std::string_view text);

// Lexes a whole workload once and returns the number of tokens.
using Pass = std::function<std::size_t()>;

// `prepare` runs only if the benchmark is selected, and is not measured.
void add(const std::string& pattern, const Workload& workload, const std::string& lexer,
         std::function<Pass()> prepare);

// The workloads must outlive the run.
void addDropInBenchmarks(const std::vector<Workload>& workloads);
void addBulkBenchmarks(const std::vector<Workload>& workloads);
void addSyntaxBenchmarks(const std::vector<Workload>& workloads);
void addParserBenchmarks(const std::vector<Workload>& workloads);

}  // namespace tslex::bench
