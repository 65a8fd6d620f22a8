// Writes the benchmark inputs: real text from the installed LibTorch and from Python's library.
// Usage: export_workloads OUTPUT_FOLDER PYTHON_LIBRARY_FOLDER
#include <torch/csrc/jit/api/function_impl.h>
#include <torch/csrc/jit/passes/loop_unrolling.h>
#include <torch/csrc/jit/runtime/decomposition_registry_util.h>
#include <torch/csrc/jit/runtime/operator.h>
#include <torch/csrc/jit/runtime/serialized_shape_function_registry.h>
#include <torch/csrc/jit/runtime/symbolic_shape_registry.h>
#include <torch/csrc/jit/serialization/python_print.h>
#include "reference/checker.h"
#include "reference/reference.h"

#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <regex>
#include <set>

#include "support/documents.h"

namespace {

namespace fs = std::filesystem;
namespace jit = torch::jit;
namespace reference = tslex::reference;

// Enough varied text that the branch predictor cannot learn it.
constexpr std::size_t kWantedBytes = 400'000;

void write(const fs::path& file, const std::string& text) {
  fs::create_directories(file.parent_path());
  std::ofstream out(file, std::ios::binary);
  out.exceptions(std::ios::failbit | std::ios::badbit);
  out << text;
}

std::map<std::string, const c10::FunctionSchema*> sortedSchemas() {
  std::map<std::string, const c10::FunctionSchema*> sorted;
  for (const auto& op : jit::getAllOperators()) {
    sorted[c10::toString(op->schema())] = &op->schema();
  }
  return sorted;
}

std::string schemas() {
  std::string text;
  for (const auto& [printedSchema, schema] : sortedSchemas()) {
    text += printedSchema + '\n';
  }
  return text;
}

// PyTorch prints a node with no outputs one column too deep, and then cannot lex its own text.
std::string printed(const jit::Graph& graph) {
  static const std::regex kTooDeep("\n( *) = ");
  return std::regex_replace(graph.toString(false), kTooDeep, "\n$1= ");
}

std::string serialized(const jit::Function& function) {
  std::vector<c10::IValue> constants;
  jit::PrintDepsTable dependencies;
  jit::PythonPrint printer(constants, dependencies);
  printer.printFunction(function);
  return printer.str();
}

void writeShapeFunctions(const fs::path& folder) {
  write(folder / "serialized/shape_functions.py", jit::GetSerializedShapeFunctions());
  write(folder / "serialized/decompositions.py", jit::GetSerializedDecompositions());
  std::set<const jit::Graph*> seen;
  std::string graphs;
  std::string code;
  for (const auto& [name, schema] : sortedSchemas()) {
    const auto graph = jit::shapeComputeGraphForSchema(*schema);
    if (graph && seen.insert(graph->get()).second) {
      // Unrolling the loops of a copy gives a second text that is unlike the first.
      std::shared_ptr<jit::Graph> unrolled = (*graph)->copy();
      jit::UnrollLoops(unrolled);
      for (const auto& form : {*graph, unrolled}) {
        graphs += printed(*form);
        code += serialized(jit::GraphFunction("shape" + std::to_string(seen.size()), form, {}));
      }
    }
  }
  write(folder / "ir/shape_functions.ir", graphs);
  write(folder / "serialized/shape_functions_printed.py", code);
}

// Modules that both lexers read alike and to the end.
void writePythonModules(const fs::path& folder, const fs::path& library) {
  std::size_t size = 0;
  for (const fs::path& file : std::set<fs::path>(fs::directory_iterator(library), {})) {
    if (size < kWantedBytes && file.extension() == ".py" && file.filename().string()[0] != '_') {
      const std::string text = tslex::support::readDocuments(file).at(0).text;
      const reference::Outcome outcome = reference::lexAsTslex(text);
      if (!outcome.failure && !firstDifference(outcome, reference::lexAsStock(text), text)) {
        write(folder / "source" / file.filename(), text);
        size += text.size();
      }
    }
  }
  if (size < kWantedBytes) {
    throw std::runtime_error("too little Python source in " + library.string());
  }
}

}  // namespace

int main(int argc, char** argv) try {
  if (argc != 3) {
    throw std::runtime_error("usage: export_workloads OUTPUT_FOLDER PYTHON_LIBRARY_FOLDER");
  }
  const fs::path folder = argv[1];
  writeShapeFunctions(folder);
  writePythonModules(folder, argv[2]);
  write(folder / "schemas.txt", schemas());
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
