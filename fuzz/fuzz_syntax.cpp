// The syntax check against PyTorch's Parser.
#include "harness/syntax_properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  harness::Verdicts verdicts;
  const std::string problem = harness::checkSyntax(asCode(cutForStock(input)), verdicts);
  return verdicts.untried == 0 ? Verdict(problem) : std::nullopt;
}
