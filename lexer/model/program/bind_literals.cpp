// Numbers and strings, and the ways in which the printer writes them wrongly.
#include <algorithm>
#include <optional>
#include <utility>

#include "binder.h"
#include "model/words.h"
#include "names.h"
#include "syntax/literals.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

Binder::Value Binder::number(const Node& node) {
  const std::string_view spelled = spelling(node);
  digitGroups(spelled);
  const std::ptrdiff_t digits = std::count_if(spelled.begin(), spelled.end(), isDigit);
  if (digits < 11 || digits > 17 || spelled.find_first_not_of("0123456789,") != kNone) {
    return {};
  }
  const TokenList::Token token = tree_.tokens[node.firstToken];
  return {kPlainType, program_.addLiteral({LargeLiteral::Kind::Integer, token.start, token.end})};
}

void Binder::digitGroups(std::string_view spelled) {
  if (std::find(spelled.begin(), spelled.end(), ',') != spelled.end()) {
    addMisprint(Misprint::Kind::GroupedDigits, spelled);
  }
}

void Binder::strings(const Node& node) {
  for (std::size_t index = node.firstToken; index < node.endToken; ++index) {
    const auto [kind, start, end] = tree_.tokens[index];
    const std::string_view literal = text_.substr(start, end - start);
    if (kind == kRawString) {
      addMisprint(Misprint::Kind::RawString, literal);
    } else if (findRefusedEscape(literal) != kNone) {
      addMisprint(unescape(literal) ? Misprint::Kind::GarbledEscape : Misprint::Kind::UnknownEscape,
                  literal);
    }
  }
}

// The name that a string was meant to hold, and how PyTorch reads it.
std::pair<std::string_view, Occurrence::Form> Binder::quotedName(const Node& node) {
  const std::string_view literal = spelling(node);
  const std::string_view content = literal.substr(1, literal.size() - 2);
  const bool isOneLiteral = node.endToken == node.firstToken + 1;
  if (isOneLiteral && tree_.tokens[node.firstToken].kind == kRawString) {
    return {content, Form::Raw};
  }
  if (content.find_first_of("\\\"'") == kNone) {
    return {content, Form::Quoted};
  }
  std::optional<std::string> value = isOneLiteral ? unescape(literal) : std::nullopt;
  if (!value) {
    strings(node);
    return {content, Form::Quoted};
  }
  return {program_.keep(std::move(*value)),
          findRefusedEscape(literal) == kNone ? Form::Quoted : Form::Garbled};
}

LiteralId Binder::both(LiteralId one, LiteralId other) {
  return one == kNoLiteral || other == kNoLiteral || one == other
             ? std::max(one, other)
             : program_.addLiteral({LargeLiteral::Kind::Both, one, other});
}

void Binder::addMisprint(Misprint::Kind kind, std::string_view spelled) {
  program_.budget.append(module_.misprints, {kind, rangeOf(spelled)});
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
