// PyTorch's code and ours taking turns on one Lexer.
#include "support/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  const auto [text, script] = splitScript(input);
  return support::checkTurns(cutForStock(text), script);
}
