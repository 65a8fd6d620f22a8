// PyTorch's code and ours taking turns on one Lexer.
#include "harness/properties.h"
#include "target.h"

std::string tslex::fuzz::check(std::string_view input) {
  const auto [text, script] = splitScript(input);
  return harness::checkTurns(text.substr(0, kLongestStockInput), script).value_or("");
}
