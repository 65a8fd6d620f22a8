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

// The longest start of the text that has at most `most` of this byte.
inline std::string_view cutAfter(std::string_view text, char counted, int most) {
  return {text.begin(),
          std::ranges::find_if(text, [&](char byte) { return byte == counted && --most < 0; })};
}

// PyTorch's lexer recurses once per line. Under ASan, 4,096 lines can overflow the stack.
inline std::string_view cutForStock(std::string_view text) {
  return cutAfter(text, '\n', 1024);
}

// PyTorch's parsers take quadratic time on the escapes in a string.
inline std::string_view cutForParsers(std::string_view text) {
  return cutAfter(cutForStock(text), '\\', 4096);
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
