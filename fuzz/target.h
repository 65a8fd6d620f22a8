// What a fuzz target is: a check of one input, as in support/properties.h.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace tslex::fuzz {

// What is wrong, or an empty string, or nothing if the target cannot judge the input.
using Verdict = std::optional<std::string>;

// Each fuzz_*.cpp defines this. The directives in the input are already expanded.
Verdict check(std::string_view input);

// One mutation, to at most `longest` bytes. A target may define this in place of the engine's.
void mutate(std::string& input, std::size_t longest, unsigned seed);

// Removes what comes before `mark`, and the mark, from the input. Returns the former.
inline std::string takeUpTo(std::string_view& input, std::string_view mark) {
  const std::string_view part = input.substr(0, input.find(mark));
  input.remove_prefix(std::min(input.size(), part.size() + mark.size()));
  return std::string(part);
}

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
inline std::string_view cutForStock(std::string_view text) {
  constexpr int kMostLines = 1024;  // Under ASan, 4,096 are too many.
  int lines = 0;
  return {text.begin(), std::ranges::find_if(
                            text, [&](char byte) { return byte == '\n' && ++lines > kMostLines; })};
}

// The text if it starts as a file of code does, and otherwise a function with it as the body.
inline std::string asCode(std::string_view text) {
  if (text.starts_with("def") || text.starts_with("class") || text.starts_with("import") ||
      text.starts_with("op_version_set")) {
    return std::string(text);
  }
  std::string function = "def f(a):\n ";
  for (const char byte : text) {
    function.append(1, byte).append(byte == '\n' ? " " : "");
  }
  return function + '\n';
}

}  // namespace tslex::fuzz
