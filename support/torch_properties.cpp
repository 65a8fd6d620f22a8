#include "reference/checker.h"
#include "reference/reference.h"

#include <sstream>

#include "properties.h"
#include "sources.h"
#include "torch_lexers.h"

namespace tslex::support {

std::string checkDropIn(std::string_view text) {
  return checkOutcome(lexWithDropIn(text), text);
}

std::string checkStock(std::string_view text) {
  const auto difference = reference::firstDifference(lexWithStock, reference::lexAsStock, text);
  if (!difference) {
    return {};
  }
  std::ostringstream problem;
  problem << "PyTorch's lexer differs from the reference with its rules off at " << *difference;
  return problem.str();
}

std::string checkCord(std::string_view text, const std::vector<std::size_t>& cuts) {
  return checkOutcome(drain(kTslexDriver, cordSource(text, cuts)), text);
}

}  // namespace tslex::support
