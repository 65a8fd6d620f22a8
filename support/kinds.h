// Token streams as short strings, for tests that spell out what they expect.
#pragma once

#include "reference/outcome.h"

#include <algorithm>
#include <string>

namespace tslex::support {

// The kinds' names with spaces between them, `_` for a space within one, and `error` for a failure.
inline std::string kindsOf(const reference::Outcome& outcome) {
  std::string kinds;
  for (const reference::Token& token : outcome.tokens) {
    std::string name(kindName(token.kind));
    std::replace(name.begin(), name.end(), ' ', '_');
    kinds += name + ' ';
  }
  kinds += outcome.failure ? "error " : "";
  return kinds.substr(0, kinds.size() - 1);
}

// The tokens' texts with `|` between them.
inline std::string textsOf(const reference::Outcome& outcome) {
  std::string texts;
  for (const reference::Token& token : outcome.tokens) {
    texts += token.kind == TK_EOF ? "" : token.text + '|';
  }
  texts += outcome.failure ? "error|" : "";
  return texts.substr(0, texts.size() - 1);
}

}  // namespace tslex::support
