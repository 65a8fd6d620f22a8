#include "parser_properties.h"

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

// The drop-in escapes what is not printable in a message, and shortens a long underline. A zero
// byte ends a message of PyTorch's.
std::string compare(std::string_view ours, std::string_view stock, bool hasLongToken) {
  const auto plain = [&](std::string_view result) {
    const std::string escaped = printable(result);
    return escaped.substr(0, hasLongToken ? escaped.find(" here:") : escaped.find("\\x00"));
  };
  return ours == stock || plain(ours) == plain(stock)
             ? ""
             : "on tslex " + printable(ours) + ", and on PyTorch's lexer " + printable(stock);
}

bool hasLongToken(const std::vector<reference::Token>& tokens) {
  return std::ranges::any_of(tokens, [](const auto& token) { return token.text.size() > 4096; });
}

}  // namespace

std::optional<std::string> checkParser(const std::string& text) {
  const auto tokens = agreedTokens(text);
  if (!tokens) {
    return std::nullopt;
  }
  const auto parse = [&](const Parsers& parsers) {
    std::string details;
    const std::string verdict = parsers.code(text, &details);
    return verdict + details;
  };
  return compare(parse(kTslexParsers), parse(kStockParsers), hasLongToken(*tokens));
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
  return compare(kTslexParsers.schema(text), kStockParsers.schema(text), hasLongToken(*tokens));
}

}  // namespace tslex::support
