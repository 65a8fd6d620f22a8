// tslex::tokenize as a lexer that the checker can call.
#pragma once

#include <tslex/tokenize.h>
#include "reference/outcome.h"

#include <string>
#include <string_view>

#include "core_lexer.h"
#include "exact_buffer.h"

namespace tslex::support {

inline reference::Outcome outcomeOf(std::string_view text, const TokenList& list,
                                    const PlacedError& error) {
  reference::Outcome outcome;
  for (const auto [kind, start, end] : list) {
    outcome.tokens.push_back({kind, start, end, std::string(text.substr(start, end - start))});
  }
  if (error) {
    outcome.failure = failureOf(text, error, error.place);
  }
  return outcome;
}

// Into a new list, which has the least room to spare, from an exact-size buffer.
inline reference::Outcome lexWithKernel(const Kernel& kernel, std::string_view text) {
  TokenList list;
  const PlacedError error = tokenize(ExactBuffer(text).view(), list, kernel);
  return outcomeOf(text, list, error);
}

}  // namespace tslex::support
