// Any sequence of calls on the drop-in, past the end and after errors too.
#include "support/properties.h"
#include "target.h"

tslex::fuzz::Verdict tslex::fuzz::check(std::string_view input) {
  const auto [text, script] = splitScript(input);
  return support::checkCalls(text, script);
}
