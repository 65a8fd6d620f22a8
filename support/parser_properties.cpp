#include "parser_properties.h"

#include <tslex/core/headline.h>
#include <tslex/core/printable.h>
#include "reference/checker.h"
#include "reference/reference.h"

#include <algorithm>

#include "parsers.h"

namespace tslex::support {
namespace {

// The tokens, if both lexers give them and the parsers' recursion on them is sure to fit the stack.
std::optional<std::vector<reference::Token>> agreedTokens(std::string_view text) {
  constexpr std::size_t kMostTokens = 400;
  reference::Outcome outcome = reference::lexAsTslex(text);
  // Before LibTorch 2.8, a number or a string that ends the source ends at offset 0.
  const bool endsInLiteral = std::ranges::any_of(outcome.tokens, [&](const auto& token) {
    return token.end == text.size() && (token.kind == TK_NUMBER || token.kind == TK_STRINGLITERAL);
  });
  if (endsInLiteral || outcome.tokens.size() > kMostTokens ||
      firstDifference(outcome, reference::lexAsStock(text), text)) {
    return std::nullopt;
  }
  return std::move(outcome.tokens);
}

// The drop-in escapes what is not printable, and shortens the underline of a long token. A zero
// byte ends a message of PyTorch's.
bool isSameMessage(std::string_view ours, std::string_view stock, bool hasLongToken) {
  const auto plain = [&](std::string_view message) {
    return printable(hasLongToken ? message.substr(0, message.find(" here:")) : message);
  };
  return plain(ours) == plain(stock) || plain(ours).starts_with(plain(stock) + "\\x00");
}

std::string compare(const Parsed& ours, const Parsed& stock,
                    const std::vector<reference::Token>& tokens) {
  const bool hasLongToken = std::ranges::any_of(
      tokens, [](const auto& token) { return token.text.size() > detail::kLongestUnderline; });
  return ours.value == stock.value && isSameMessage(ours.message, stock.message, hasLongToken)
             ? ""
             : "on tslex " + printable(ours.value + ours.message) + ", and on PyTorch's lexer " +
                   printable(stock.value + stock.message);
}

}  // namespace

std::optional<std::string> checkParser(const std::string& text) {
  const auto tokens = agreedTokens(text);
  if (!tokens) {
    return std::nullopt;
  }
  const auto parse = [&](const Parsers& parsers) {
    Parsed parsed;
    const std::string verdict = parsers.code(text, &parsed);
    parsed.value += verdict;
    return parsed;
  };
  return compare(parse(kTslexParsers), parse(kStockParsers), *tokens);
}

std::optional<std::string> checkSchemaParser(const std::string& text) {
  const auto tokens = agreedTokens(text);
  // The default of `int[N] a=1` is a list of N items.
  const auto opensLongList = [](const reference::Token& bracket, const reference::Token& size) {
    return bracket.kind == '[' && size.kind == TK_NUMBER && size.text.size() > 4;
  };
  if (!tokens || std::ranges::adjacent_find(*tokens, opensLongList) != tokens->end()) {
    return std::nullopt;
  }
  return compare(kTslexParsers.schema(text), kStockParsers.schema(text), *tokens);
}

}  // namespace tslex::support
