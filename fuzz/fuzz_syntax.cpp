// The syntax check against PyTorch's Parser.
#include "support/syntax_properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  support::Verdicts verdicts;
  const std::string problem = support::checkSyntax(asCode(cutForParsers(input)), verdicts);
  return verdicts.untried == 0 ? Verdict(problem) : std::nullopt;
}
