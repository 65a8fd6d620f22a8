// Loads a model and prints the sum of its output for two ones. Nothing here names tslex: linking
// tslex::frontend is what puts it under torch::jit::load.
#include <torch/script.h>

#include <iostream>

int main(int argc, char** argv) try {
  if (argc != 2) {
    throw std::invalid_argument("usage: server MODEL");
  }
  torch::jit::Module model = torch::jit::load(argv[1]);
  std::cout << model.forward({at::ones(2)}).toTensor().sum().item<float>() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
