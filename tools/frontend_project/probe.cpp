// Prints the lexer that LibTorch's own calls to its parser reach.
#include <torch/csrc/api/include/torch/jit.h>
#include <torch/csrc/jit/api/compilation_unit.h>

#include <iostream>

int main() {
  // PyTorch's lexer reads `a is not e`.
  const auto unit =
      torch::jit::compile("def f(a: None, note: None, e: None):\n  return a is note\n");
  const c10::IValue none;
  std::cout << (unit->run_method("f", none, none, none).toBool() ? "tslex" : "stock") << '\n';
}
