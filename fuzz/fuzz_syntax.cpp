// The syntax check against PyTorch's Parser: on the text, and on it as the body of a function.
#include "harness/syntax_properties.h"
#include "target.h"

std::string tslex::fuzz::check(std::string_view input) {
  const std::string_view text = input.substr(0, kLongestStockInput);
  std::string function = "def f(a):\n ";
  for (const char byte : text) {
    function.append(1, byte).append(byte == '\n' ? " " : "");
  }
  harness::Verdicts verdicts;
  const bool isWhole =
      text.starts_with("def") || text.starts_with("class") || text.starts_with("import");
  return harness::checkSyntax(isWhole ? std::string(text) : function + '\n', verdicts);
}
