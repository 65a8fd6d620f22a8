// tslex::syntax against PyTorch's Parser and schema parser.
#include "support/syntax_properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  support::Verdicts verdicts;
  const std::string_view text = cutForParsers(input);
  const std::string problem =
      support::checkSyntax(asCode(text), verdicts) + support::checkSchemaSyntax(text, verdicts);
  return verdicts.untried < 2 ? Verdict(problem) : std::nullopt;
}
