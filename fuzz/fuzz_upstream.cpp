// PyTorch's lexer held to one of tslex's rules, which TSLEX_RULE names. This target should fail.
#include <tslex/reference/checker.h>
#include <tslex/reference/reference.h>

#include <cstdlib>
#include <sstream>

#include "harness/sources.h"
#include "harness/torch_lexers.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  static const char* const variable = std::getenv("TSLEX_RULE");
  const std::string_view wanted = variable == nullptr ? "bounds" : variable;
  const std::string_view text = cutForStock(input);
  if (wanted == "bounds") {
    harness::drain(harness::kStockDriver, harness::unterminatedSource(text));
    return "";  // AddressSanitizer is the judge.
  }
  reference::Rules rules = reference::kStockRules;
  for (const auto& [name, rule] : reference::kRuleSwitches) {
    rules.*rule = name == wanted;
  }
  std::ostringstream problem;
  if (const auto difference =
          firstDifference(harness::lexWithStock(text), lex(text, rules), text)) {
    problem << *difference;
  }
  return problem.str();
}
