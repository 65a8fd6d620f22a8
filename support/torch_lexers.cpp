#include "torch_lexers.h"

#include <tslex/torch/cord.h>
#include <tslex/torch/exception.h>

#include <algorithm>
#include <charconv>
#include <iterator>
#include <typeinfo>

#include "sources.h"

namespace tslex::support {
namespace {

// What follows the first `mark` in the text, or nothing.
std::string_view after(std::string_view text, std::string_view mark) {
  const auto* const found = std::search(text.begin(), text.end(), mark.begin(), mark.end());
  return found == text.end() ? "" : std::string_view(found + mark.size(), text.end());
}

std::size_t leadingNumber(std::string_view text) {
  std::size_t number = 0;
  std::from_chars(text.data(), text.data() + text.size(), number);
  return number;
}

// Reads the cause and the place back from the message, which is all that a caller gets.
reference::Failure failureFrom(std::string_view message) {
  const std::string_view headline = message.substr(0, message.find('\n'));
  for (std::size_t fault = 1; fault < std::size(kLexicalCauses); ++fault) {
    if (const std::string_view place = after(headline, kLexicalCauses[fault]); !place.empty()) {
      return {static_cast<Fault>(fault), leadingNumber(after(place, "; line ")),
              leadingNumber(after(place, ", column ")), std::string(message)};
    }
  }
  return {Fault::None, 0, 0, std::string(message)};
}

}  // namespace

bool isLexersError(const std::exception& error) {
  // From LibTorch 2.15 on, the driver's own checks throw that type too.
  const auto* const checked = dynamic_cast<const c10::Error*>(&error);
  return typeid(error) == typeid(dropin::Exception) &&
         (checked == nullptr || checked->msg().find(":\n") != std::string::npos);
}

reference::Outcome drain(const Driver& driver, const SourcePtr& source) {
  reference::Outcome outcome;
  try {
    driver.drain(source, outcome.tokens);
  } catch (const std::exception& error) {
    if (!isLexersError(error)) {
      throw;
    }
    // c10::Error's what() would spend milliseconds on a backtrace.
    const auto* const checked = dynamic_cast<const c10::Error*>(&error);
    outcome.failure = failureFrom(checked != nullptr ? checked->msg() : error.what());
  }
  return outcome;
}

reference::Outcome lexWithDropIn(std::string_view text) {
  return drain(kTslexDriver, unterminatedSource(text));
}

reference::Outcome lexWithStock(std::string_view text) {
  reference::Outcome outcome = drain(kStockDriver, copiedSource(text));
  for (reference::Token& token : outcome.tokens) {
    token = withTrueEnd(std::move(token), text);
  }
  return outcome;
}

reference::Token withTrueEnd(reference::Token token, std::string_view text) {
  if (!dropin::kHasPointerIterator<dropin::Cord> && token.end == 0) {
    if (token.kind == TK_EOF) {
      token.start = token.end = text.size();
    } else if (token.kind == TK_NUMBER || token.kind == TK_STRINGLITERAL) {
      token.end = text.size();
      token.text = text.substr(token.start);
    }
  }
  return token;
}

}  // namespace tslex::support
