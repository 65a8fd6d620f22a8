#include "checker.h"

#include <tslex/core/printable.h>

#include <algorithm>
#include <tuple>

#include "characters.h"
#include "reference.h"

namespace tslex::reference {
namespace {

bool failAlike(const std::optional<Failure>& left, const std::optional<Failure>& right) {
  if (!left || !right) {
    return !left && !right;
  }
  return left->fault == Fault::None || right->fault == Fault::None ||
         std::tie(left->fault, left->line, left->column) ==
             std::tie(right->fault, right->line, right->column);
}

std::string describeAt(const Outcome& outcome, std::size_t index) {
  if (index < outcome.tokens.size()) {
    return describe(outcome.tokens[index]);
  }
  if (!outcome.failure) {
    return "nothing";
  }
  const std::string& message = outcome.failure->message;
  return "error \"" + printable(message.substr(0, message.find(":\n"))) + "\"";
}

}  // namespace

std::ostream& operator<<(std::ostream& out, const Difference& difference) {
  return out << difference.line << ':' << difference.column << ": " << difference.left
             << " against " << difference.right;
}

std::string describe(const Token& token) {
  constexpr std::size_t kLongestText = 60;
  return std::string(kindName(token.kind)) + " \"" + printable(token.text.substr(0, kLongestText)) +
         "\" [" + std::to_string(token.start) + ", " + std::to_string(token.end) + ")";
}

std::optional<Difference> firstDifference(const Outcome& left, const Outcome& right,
                                          std::string_view text) {
  const auto [leftToken, rightToken] = std::mismatch(left.tokens.begin(), left.tokens.end(),
                                                     right.tokens.begin(), right.tokens.end());
  const bool hasLeft = leftToken != left.tokens.end();
  const bool hasRight = rightToken != right.tokens.end();
  if (!hasLeft && !hasRight && failAlike(left.failure, right.failure)) {
    return std::nullopt;
  }
  const auto index = static_cast<std::size_t>(leftToken - left.tokens.begin());
  const std::size_t offset = hasLeft     ? leftToken->start
                             : hasRight  ? rightToken->start
                             : index > 0 ? left.tokens.back().end
                                         : 0;
  const auto [line, column] = lineAndColumn(text, offset);
  return Difference{index, line, column, describeAt(left, index), describeAt(right, index)};
}

std::optional<Difference> firstDifference(const AnyLexer& left, const AnyLexer& right,
                                          std::string_view text) {
  return firstDifference(left(text), right(text), text);
}

std::vector<std::string_view> explainingRules(std::string_view text) {
  const Outcome tslex = lexAsTslex(text);
  const auto parting = firstDifference(lexAsStock(text), tslex, text);
  std::vector<std::string_view> names;
  for (const auto& [name, rule] : kRuleSwitches) {
    Rules rules = kTslexRules;
    rules.*rule = false;
    const auto change = firstDifference(lex(text, rules), tslex, text);
    if (parting && change && change->index <= parting->index) {
      names.push_back(name);
    }
  }
  return names;
}

}  // namespace tslex::reference
