// PyTorch's parsers, end to end. This program has no tslex in it: LD_PRELOAD picks the parsers.
// Usage: parser_bench [GOOGLE_BENCHMARK_FLAGS] [WORKLOAD_FOLDER MODEL...]. With no arguments it
// only starts and exits.
#include <benchmark/benchmark.h>
#include <torch/csrc/jit/frontend/function_schema_parser.h>
#include <torch/csrc/jit/frontend/parser.h>
#include <torch/csrc/jit/ir/irparser.h>
#include <torch/csrc/jit/serialization/import.h>

#include <filesystem>
#include <iostream>
#include <regex>
#include <utility>

#include "harness/documents.h"

namespace {

namespace fs = std::filesystem;
namespace jit = torch::jit;
using Texts = std::vector<std::string>;

Texts read(const fs::path& path) {
  Texts texts;
  for (tslex::harness::Document& document : tslex::harness::readDocuments(path)) {
    texts.push_back(std::move(document.text));
  }
  return texts;
}

// parseIR reads one graph at a time, and takes no `=` before a node with no outputs.
Texts splitIntoGraphs(const Texts& files) {
  Texts graphs;
  for (const std::string& file : files) {
    const std::string text = std::regex_replace(file, std::regex("\n( *)= "), "\n$1");
    for (std::size_t start = 0, end = 0; end != text.size(); start = end) {
      end = std::min(text.find("\ngraph(", start), text.size() - 1) + 1;
      graphs.push_back(text.substr(start, end - start));
    }
  }
  return graphs;
}

void parseSchema(const std::string& text) {
  benchmark::DoNotOptimize(jit::parseSchema(text));
}

// Building the Source and freeing the trees are counted.
void parseCode(const std::string& text) {
  jit::Parser parser(std::make_shared<jit::Source>(text));
  while (parser.lexer().cur().kind != jit::TK_EOF) {
    const bool isClass = parser.lexer().cur().kind == jit::TK_CLASS_DEF;
    benchmark::DoNotOptimize(isClass ? parser.parseClass() : parser.parseFunction(false));
  }
}

void parseGraph(const std::string& text) {
  jit::Graph graph;
  jit::parseIR(text, &graph);
}

void load(const std::string& file) {
  benchmark::DoNotOptimize(jit::load(file));
}

// Texts that PyTorch cannot parse are left out, and a counter shows how many remain.
void add(const std::string& name, Texts texts, void (*parse)(const std::string&)) {
  const auto isRefused = [=](const std::string& text) {
    try {
      parse(text);
      return false;
    } catch (const std::exception&) {
      return true;
    }
  };
  const auto run = [=, isWarm = false](benchmark::State& state) mutable {
    if (!std::exchange(isWarm, true)) {
      std::erase_if(texts, isRefused);
    }
    while (state.KeepRunning()) {
      std::for_each(texts.begin(), texts.end(), parse);
    }
    state.counters["texts"] = static_cast<double>(texts.size());
  };
  benchmark::RegisterBenchmark(name.c_str(), run)->Unit(benchmark::kMillisecond);
}

}  // namespace

int main(int argc, char** argv) try {
  benchmark::Initialize(&argc, argv);
  if (argc == 1) {
    return 0;
  }
  const fs::path folder = argv[1];
  add("parseSchema", read(folder / "schemas.txt"), parseSchema);
  add("Parser", read(folder / "serialized"), parseCode);
  add("parseIR", splitIntoGraphs(read(folder / "ir")), parseGraph);
  for (const std::string& model : Texts(argv + 2, argv + argc)) {
    add("load/" + fs::path(model).stem().string(), {model}, load);
  }
  return benchmark::RunSpecifiedBenchmarks() > 0 ? 0 : 1;
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
