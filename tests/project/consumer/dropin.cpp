// Written for PyTorch's lexer: nothing here names tslex.
#include <torch/csrc/jit/frontend/lexer.h>

#include <iostream>

int main(int /*argc*/, char** argv) try {
  torch::jit::Lexer lexer(std::make_shared<torch::jit::Source>(argv[1]));
  for (int kind = 0; kind != torch::jit::TK_EOF;) {
    const torch::jit::Token token = lexer.next();
    std::cout << token.kindString() << ';';
    kind = token.kind;
  }
} catch (const std::exception& error) {
  std::cerr << error.what();
  return 1;
}
