// PyTorch's parsers, end to end. The program links no drop-in: LD_PRELOAD selects the parsers.
#include <benchmark/benchmark.h>
#include <torch/csrc/jit/frontend/function_schema_parser.h>
#include <torch/csrc/jit/frontend/parser.h>
#include <torch/csrc/jit/ir/ir.h>
#include <torch/csrc/jit/ir/irparser.h>

#include <regex>
#include <utility>

#include "suite.h"

namespace tslex::bench {
namespace {

namespace jit = torch::jit;
using Texts = std::vector<std::string>;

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

// Texts that PyTorch cannot parse are left out, and the count of tokens shows what remains.
void addParser(const std::string& name, const Workload& workload, Texts (*split)(const Texts&),
               void (*parse)(const std::string&)) {
  add(name, workload, "parsers", [&workload, split, parse]() -> Pass {
    Texts texts;
    std::size_t tokens = 0;
    for (const std::string& text : split != nullptr ? split(workload.texts) : workload.texts) {
      try {
        parse(text);
      } catch (const std::exception&) {
        continue;
      }
      tokens += countTokens(text);
      texts.push_back(text);
    }
    return [texts, tokens, parse] {
      std::for_each(texts.begin(), texts.end(), parse);
      return tokens;
    };
  });
}

}  // namespace

void addParserBenchmarks(const std::vector<Workload>& workloads) {
  addParser("parseSchema", workloads.at(0), nullptr, parseSchema);
  addParser("Parser", workloads.at(1), nullptr, parseCode);
  addParser("parseIR", workloads.at(3), splitIntoGraphs, parseGraph);
}

}  // namespace tslex::bench
