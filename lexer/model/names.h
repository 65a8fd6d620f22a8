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

// The run of letters, digits, underscores and bytes above 127 that `text` starts with.
std::string_view leadingWord(std::string_view text);

// What a locale put between the digits of the number that ends a name, such as the comma in
// `self.2,048`. Empty if there is no such thing.
std::string_view digitSeparatorIn(std::string_view name);

// The parts of a dotted path, as views into it.
std::vector<std::string_view> partsOf(std::string_view path);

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
