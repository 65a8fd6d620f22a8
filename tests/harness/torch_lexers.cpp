#include "torch_lexers.h"

#include <tslex/torch/libtorch_versions.h>

#include <cstdio>
#include <iterator>
#include <stdexcept>
#include <typeinfo>

#include "sources.h"

namespace tslex::harness {
namespace {

// Reads the cause and the place back from the message, which is all that a caller gets.
reference::Failure failureFrom(const std::string& message) {
  reference::Failure failure{Fault::None, 0, 0, message};
  const std::string_view headline = std::string_view(message).substr(0, message.find('\n'));
  for (std::size_t fault = 1; fault < std::size(kCauses); ++fault) {
    if (const std::size_t at = headline.find(kCauses[fault]); at != std::string_view::npos) {
      failure.fault = static_cast<Fault>(fault);
      // NOLINTNEXTLINE(cert-err34-c): a place that does not parse stays 0, which matches nothing.
      std::sscanf(&message[at + kCauses[fault].size()], "; line %zu, column %zu", &failure.line,
                  &failure.column);
    }
  }
  return failure;
}

}  // namespace

reference::Outcome drain(const Driver& driver, const SourcePtr& source) {
  reference::Outcome outcome;
  try {
    const LexerPtr lexer = driver.create(source);
    // The token is noted before next(), which throws if the one after it is bad.
    for (bool more = true; more;) {
      const reference::Token& token = outcome.tokens.emplace_back(driver.cur(lexer.get()));
      if (driver.next(lexer.get()) != token) {
        throw std::logic_error("next() did not return the current token");
      }
      more = token.kind != TK_EOF;
    }
  } catch (const std::runtime_error& error) {
    if (typeid(error) != typeid(std::runtime_error)) {
      throw;
    }
    outcome.failure = failureFrom(error.what());
  }
  return outcome;
}

reference::Outcome lexWithDropIn(std::string_view text) {
  return drain(kTslexDriver, unterminatedSource(text));
}

reference::Outcome lexWithStock(std::string_view text) {
  reference::Outcome outcome = drain(kStockDriver, copiedSource(text));
  for (reference::Token& token : outcome.tokens) {
    token = withTrueEnd(std::move(token), text.size());
  }
  return outcome;
}

reference::Token withTrueEnd(reference::Token token, std::size_t sourceSize) {
  if (TSLEX_HAS_OLD_ITERATOR && token.end == 0) {
    if (token.kind == TK_EOF) {
      token.start = token.end = sourceSize;
    } else if (token.kind == TK_NUMBER || token.kind == TK_STRINGLITERAL) {
      token.end = sourceSize;
    }
  }
  return token;
}

}  // namespace tslex::harness
