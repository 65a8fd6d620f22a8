// Loads a model and prints the sum of its output for two ones.
#include <torch/script.h>

#include <iostream>

int main(int /*argc*/, char** argv) try {
  torch::jit::Module model = torch::jit::load(argv[1]);
  std::cout << model.forward({at::ones(2)}).toTensor().sum().item<float>() << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 2;
}
