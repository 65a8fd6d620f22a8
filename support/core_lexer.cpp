#include "core_lexer.h"

#include <tslex/core/headline.h>
#include <tslex/core/line_index.h>
#include <tslex/core/place.h>
#include <tslex/core/tokens.h>

#include "exact_buffer.h"

namespace tslex::support {

reference::Failure failureOf(std::string_view text, const Error& error, const Place& place) {
  return {error.fault, place.line, place.column, headline(error, text)};
}

reference::Outcome lexWithCore(std::string_view text) {
  const ExactBuffer buffer(text);
  reference::Outcome outcome;
  const Error error = forEachToken(buffer.view(), [&](int kind, size_t start, size_t end) {
    outcome.tokens.push_back({kind, start, end, std::string(text.substr(start, end - start))});
  });
  if (error) {
    outcome.failure =
        failureOf(buffer.view(), error, LineIndex(buffer.view()).placeOf(error.start));
  }
  return outcome;
}

}  // namespace tslex::support
