// The reference with its rules off against PyTorch's lexer.
#include "harness/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  return harness::checkStock(cutForStock(input));
}
