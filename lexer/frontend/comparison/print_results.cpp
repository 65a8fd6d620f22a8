// Prints what the parsers in this process give, one result a line. The build runs it with and
// without the frontend library, and compares the two. The first line names the lexer in use.
#include <torch/csrc/api/include/torch/jit.h>
#include <torch/csrc/jit/api/compilation_unit.h>
#include <torch/csrc/jit/runtime/operator.h>
#include <torch/csrc/jit/runtime/serialized_shape_function_registry.h>

#include <algorithm>
#include <cctype>
#include <iostream>
#include <set>

#include "../schema_interface.h"
#include "describe.h"
#include "samples.h"

namespace tslex::comparison {
namespace {

namespace jit = torch::jit;

// Through LibTorch's own call to its parser. PyTorch's lexer reads `a is not e`.
const char* lexerInUse() {
  const auto unit = jit::compile("def f(a: None, note: None, e: None):\n  return a is note\n");
  const c10::IValue none;
  return unit->run_method("f", none, none, none).toBool() ? "tslex" : "stock";
}

void print(const std::string& text, const std::string& result) {
  std::string line = text.substr(0, 200) + " gives" + result;
  std::replace_if(
      line.begin(), line.end(), [](char byte) { return byte < ' ' || byte > '~'; }, '~');
  std::cout << line << '\n';
}

// The text, and the text with each of its words or marks left out in turn.
std::vector<std::string> variantsOf(const std::string& text) {
  constexpr std::string_view kKept = " \n'\"\\#";
  const auto isInWord = [](char byte) { return std::isalnum(byte) != 0 || byte == '_'; };
  std::vector<std::string> variants = {text};
  for (auto start = text.begin(), end = start; start != text.end(); start = end) {
    end = std::max(std::find_if_not(start, text.end(), isInWord), start + 1);
    if (kKept.find(*start) == std::string_view::npos) {
      const bool hasSpace = end != text.end() && *end == ' ';
      variants.push_back(std::string(text.begin(), start).append(end + hasSpace, text.end()));
    }
  }
  return variants;
}

void printCode(const std::string& text, Entry entry) {
  print(text, describeParse<jit::Parser>(std::make_shared<jit::Source>(text), entry));
}

void printVariants(const std::string& text, Entry entry) {
  for (const std::string& variant : variantsOf(text)) {
    printCode(variant, entry);
  }
}

void printScripts() {
  printCode(jit::GetSerializedShapeFunctions(), Entry::Import);
  for (const char* script : kScripts) {
    printVariants(script, Entry::Import);
    printCode(script, Entry::Method);
  }
  for (const char* statement : kStatements) {
    printVariants(c10::str("def f():\n  ", statement, "\n  pass\n"), Entry::Import);
  }
  for (const char* expression : kExpressions) {
    printVariants(c10::str(expression, " ?"), Entry::Expression);
  }
  printVariants("# type: (a, b[c],) -> (d) e", Entry::TypeComment);
  for (const char* first : kInfixes) {
    for (const char* second : kInfixes) {
      printCode(c10::str("a ", first, " b ", second, " c"), Entry::Expression);
    }
    for (const char* prefix : kPrefixes) {
      printCode(c10::str(prefix, " a ", first, " b if c else d for e in f"), Entry::Expression);
    }
  }
}

void printSchema(const std::string& text) {
  for ([[maybe_unused]] const bool typevars : {true, false}) {
    print(text,
          describeOutcome([&] { return jit::parseSchema(text TSLEX_AND_TYPEVARS(typevars)); }));
  }
}

void printSchemas() {
  // These were parsed as LibTorch loaded, from texts that their printed forms do not fully keep.
  std::multiset<std::pair<std::string, std::string>> registered;
  for (const auto& entry : jit::getAllOperators()) {
    registered.emplace(c10::toString(entry->schema()), describe(entry->schema()));
  }
  for (const auto& [text, result] : registered) {
    print(text, result);
    printSchema(text);
  }
  if (frontend::kSurvivesMissingDefaults) {
    printSchema("a::b(int a=1, int b) -> ()");
  }
  for (const char* schema : kSchemas) {
    for (const std::string& text : variantsOf(schema)) {
      printSchema(text);
      print(text, describeOutcome([&] { return jit::parseName(text); }));
    }
  }
}

}  // namespace
}  // namespace tslex::comparison

int main() {
  std::cout << tslex::comparison::lexerInUse() << '\n';
  tslex::comparison::printScripts();
  tslex::comparison::printSchemas();
  return std::cout.flush() ? 0 : 1;
}
