// What a fuzz target is: a check of one input, as in harness/properties.h.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>

namespace tslex::fuzz {

// Each fuzz_*.cpp defines this. It returns what is wrong, or an empty string.
std::string check(std::string_view input);

struct ScriptedText {
  std::string_view text;
  std::string_view script;
};

// The last byte says how many bytes before it are a script. The rest is text.
inline ScriptedText splitScript(std::string_view input) {
  if (input.empty()) {
    return {};
  }
  const std::size_t wanted = static_cast<unsigned char>(input.back()) % 48U;
  const std::size_t size = std::min(wanted, input.size() - 1);
  const std::size_t textSize = input.size() - 1 - size;
  return {input.substr(0, textSize), input.substr(textSize, size)};
}

// PyTorch's lexer recurses once per line, and overflows the stack on a long run of them.
inline constexpr std::size_t kLongestStockInput = 4096;

}  // namespace tslex::fuzz
