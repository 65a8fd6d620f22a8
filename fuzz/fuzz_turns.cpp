// PyTorch's code and ours taking turns on one Lexer.
#include "harness/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  const auto [text, script] = splitScript(input);
  return harness::checkTurns(cutForStock(text), script);
}
