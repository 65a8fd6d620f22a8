// The reference with its rules off against PyTorch's lexer.
#include "harness/properties.h"
#include "target.h"

std::string tslex::fuzz::check(std::string_view input) {
  return harness::checkStock(input.substr(0, kLongestStockInput));
}
