// What PyTorch's parsers call, when ./dev pytorch rebuilds them, and LibTorch does not export.
#include <torch/csrc/jit/ir/ir.h>

#include <string>

// A name of digits alone would clash with the numbers that unnamed values get.
bool torch::jit::Value::isValidName(const std::string& name) {
  return name.empty() || name.find_first_not_of("0123456789") != std::string::npos;
}
