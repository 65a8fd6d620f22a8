// The reference with its rules off against PyTorch's lexer.
#include "support/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  return support::checkStock(cutForStock(input));
}
