#include "names.h"

#include <algorithm>
#include <cstdio>

#include <tslex/core/scanner.h>
#include <tslex/syntax.h>
#include "archive.h"
#include "words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

// `größe` becomes `gr_f6_dfe`, and `tiny-7m` becomes `tiny_7m`.
std::string toAsciiIdentifier(std::string_view name) {
  std::string result;
  auto append = [&](std::string_view piece) { result += piece; };
  for (TextCursor cursor{name}; cursor.peek() != kEnd;) {
    const char first = name[cursor.position];
    const char32_t character = readCharacter(cursor);
    if (character < 0x80 || character == kNotUtf8) {
      result += isAsciiWordByte(first) ? first : '_';
    } else {
      writeNumber("_%zx", character, append);
    }
  }
  // Python's named tuples take no field that starts with an underscore.
  const bool startsWell =
      !result.empty() && result[0] > '9' && (result[0] != '_' || name[0] == '_');
  return startsWell ? result : 'n' + result;
}

}  // namespace

bool isAsciiWordByte(char byte) {
  return isIn<WordBytes>(static_cast<unsigned char>(byte));
}

Flaw flawOf(std::string_view name) {
  if (name.empty() || leadingWord(name).size() != name.size() ||
      isIn<Digits>(static_cast<unsigned char>(name[0]))) {
    return Flaw::Malformed;
  }
  if (!std::all_of(name.begin(), name.end(), isAsciiWordByte)) {
    return Flaw::NotAscii;
  }
  return kKeywords.find(packAt(TextCursor{name}, name.size())) == TK_IDENT ? Flaw::None
                                                                           : Flaw::Keyword;
}

bool isOneExpression(std::string_view text) {
  syntax::Tree tree;
  return std::all_of(text.begin(), text.end(),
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
                         (separator.size() == 1 || flawOf(separator) == Flaw::NotAscii) &&
                         flawOf(separator) != Flaw::None;
  return isGrouped ? separator : std::string_view();
}

std::vector<std::string_view> partsOf(std::string_view path) {
  std::vector<std::string_view> parts;
  for (std::size_t start = 0; start <= path.size(); start += parts.back().size() + 1) {
    parts.push_back(path.substr(start, path.find('.', start) - start));
  }
  return parts;
}

void NewNames::avoidWordsIn(std::string_view text) {
  while (!text.empty()) {
    const std::string_view word = leadingWord(text);
    if (!word.empty()) {
      taken_.insert(lowerCased(word));
    }
    text.remove_prefix(std::max<std::size_t>(word.size(), 1));
  }
}

const std::string& NewNames::replacementFor(std::string_view name) {
  const auto [entry, isNew] = replacements_.try_emplace(std::string(name));
  if (isNew) {
    std::string stem = toAsciiIdentifier(name);
    stem += stem == name ? "_" : "";
    int& suffix = lastSuffixes_.try_emplace(lowerCased(stem), 1).first->second;
    for (entry->second = stem; !taken_.insert(lowerCased(entry->second)).second;) {
      entry->second = concat(stem, '_', ++suffix);
    }
  }
  return entry->second;
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
