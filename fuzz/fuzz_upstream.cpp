// PyTorch's lexer held to one of tslex's rules, which TSLEX_RULE names. This target should fail.
#include "reference/checker.h"
#include "reference/reference.h"

#include <cstdlib>
#include <sstream>
#include <stdexcept>

#include "support/sources.h"
#include "support/torch_lexers.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  static const char* const variable = std::getenv("TSLEX_RULE");
  const std::string_view wanted = variable == nullptr ? "bounds" : variable;
  const std::string_view text = cutForStock(input);
  if (wanted == "bounds") {
    support::drain(support::kStockDriver, support::unterminatedSource(text));
    return "";  // AddressSanitizer is the judge.
  }
  reference::Rules rules = reference::kStockRules;
  const auto* const rule = std::ranges::find(reference::kRuleSwitches, wanted,
                                             [](const auto& one) { return one.first; });
  if (rule == std::end(reference::kRuleSwitches)) {
    throw std::invalid_argument("TSLEX_RULE names no rule");
  }
  rules.*rule->second = true;
  std::ostringstream problem;
  if (const auto difference =
          firstDifference(support::lexWithStock(text), lex(text, rules), text)) {
    problem << *difference;
  }
  return problem.str();
}
