#include "names.h"

#include <algorithm>

#include <tslex/core/scanner.h>
#include <tslex/syntax.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

bool isAsciiWordByte(char byte) {
  return isIn<WordBytes>(static_cast<unsigned char>(byte));
}

Validity validityOf(std::string_view name) {
  const bool isAscii = std::all_of(name.begin(), name.end(), isAsciiWordByte);
  if (name.empty() || isDigit(name[0]) || (!isAscii && leadingWord(name).size() != name.size())) {
    return Validity::Malformed;
  }
  if (!isAscii) {
    return Validity::NotAscii;
  }
  return kKeywords.find(packAt(TextCursor{name}, name.size())) == TK_IDENT ? Validity::Valid
                                                                           : Validity::Keyword;
}

bool isOneExpression(std::string_view text) {
  syntax::Tree tree;
  return text.size() <= kLongestName &&
         std::all_of(text.begin(), text.end(),
                     [](char byte) { return byte >= ' ' && byte <= '~'; }) &&
         !syntax::parse(text, tree, syntax::Goal::Expression) &&
         tree.tokens[tree.root().endToken - 1].end == text.size();
}

std::string_view leadingWord(std::string_view text) {
  const auto isInWord = [](char byte) { return isAsciiWordByte(byte) || (byte & 0x80) != 0; };
  return {text.begin(), std::find_if_not(text.begin(), text.end(), isInWord)};
}

std::string_view digitSeparatorIn(std::string_view name) {
  constexpr std::string_view kDigits = "0123456789";
  const std::size_t end = name.find_last_not_of(kDigits) + 1;
  const std::size_t start = name.substr(0, end).find_last_of(kDigits) + 1;
  const std::size_t number = name.substr(0, start).find_last_not_of(kDigits) + 1;
  const std::string_view separator = name.substr(start, end - start);
  const bool isGrouped = name.size() == end + 3 && name.find('.') < number &&
                         (separator.size() == 1 || validityOf(separator) == Validity::NotAscii) &&
                         !isValid(separator);
  return isGrouped ? separator : std::string_view();
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
