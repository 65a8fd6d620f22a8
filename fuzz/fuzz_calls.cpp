// Any sequence of calls on the drop-in, past the end and after errors too.
#include "harness/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  const auto [text, script] = splitScript(input);
  return harness::checkCalls(text, script);
}
