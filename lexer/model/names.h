// Which names PyTorch's parser can read, and new names for those that it cannot.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include <tslex/core/compiler.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

enum class Flaw { None, Keyword, NotAscii, Malformed };

Flaw flawOf(std::string_view name);

// Whether PyTorch's lexer and Parser take all of a text as one expression.
bool isOneExpression(std::string_view text);

// The run of letters, digits, underscores and bytes above 127 that `text` starts with.
std::string_view leadingWord(std::string_view text);

// What a locale put between the digits of the number that ends a name, such as the comma in
// `self.2,048`. Empty if there is no such thing.
std::string_view digitSeparatorIn(std::string_view name);

// The parts of a dotted path, as views into it.
std::vector<std::string_view> partsOf(std::string_view path);

bool isAsciiWordByte(char byte);

// The longest of `names` that the text starts with, up to a word boundary, or an empty view.
// `sizes` has their sizes, in descending order.
template <class Names, class Sizes>
std::string_view longestNameAt(std::string_view text, const Names& names, const Sizes& sizes) {
  for (const std::size_t size : sizes) {
    const std::string_view name = text.substr(0, size);
    if (names.contains(name) && leadingWord(text.substr(name.size(), 1)).empty()) {
      return name;
    }
  }
  return {};
}

// Gives each name one replacement, which nothing else in the model is called.
class NewNames {
 public:
  // Call it for everything in the model before asking for a name.
  void avoidWordsIn(std::string_view text);

  const std::string& replacementFor(std::string_view name);

 private:
  std::unordered_set<std::string> taken_;  // Lower-cased, since member names ignore case.
  std::map<std::string, std::string, std::less<>> replacements_;
  std::map<std::string, int> lastSuffixes_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
