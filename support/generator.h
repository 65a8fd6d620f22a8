// Text that is made of tokens and of the edges between them, from a seed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <random>
#include <string>
#include <vector>

namespace tslex::support {

// Every spelling in the token table, then the pieces that the rules for gaps, numbers, strings
// and names turn on.
const std::vector<std::string>& fragments();

// Gives the same results on every platform, which the standard distributions do not.
class Generator {
 public:
  explicit Generator(std::uint32_t seed) : random_(seed) {}

  std::size_t below(std::size_t bound) { return random_() % bound; }

  // Fragments run together. Usually ends in an error.
  std::string soup();

  // Indented lines of valid tokens, with comments and continuations. Usually lexes to the end.
  std::string program(std::size_t lineCount);

  // One of the above, perhaps mutated.
  std::string text();

  std::string bytes(std::size_t size);

  // One edit at a token boundary.
  void mutate(std::string& text);

 private:
  template <class List>
  auto pick(const List& list) {
    return list[below(std::size(list))];
  }

  std::string name();
  std::string number();
  std::string string();
  std::string token();
  std::string gap(bool inBrackets);
  std::string staircase();

  std::minstd_rand random_;
};

}  // namespace tslex::support
