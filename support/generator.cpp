#include "generator.h"

#include <tslex/core/token_kinds.h>
#include "reference/characters.h"
#include "reference/reference.h"

#include <string_view>

namespace tslex::support {
namespace {

using std::string_view;

// clang-format off
constexpr string_view kEdges[] = {
    " ", "    ", "\t", "\f", "\v", "\n", "\n  ", "\n    ", "\r", "\r\n", "\\", "\\\n", "\\\r\n",
    "#", "# type: ignore", "ignore", "'", "\"", "'''", "\"\"\"", "\\'", "\\\"", "\\\\",
    "0", "9", "0x", "0X", "1.", ".5", "1e", "1E", "e+", "e-", "0x1p", "P", "j", "_", "x", "$",
    "\n a\n  b\n   c",                                         // Blocks that close at once.
    "\xEF\xBB\xBF",                                            // The byte-order mark.
    "\xC3\xA9", "\xE6\xA8\xA1", "\xF0\x90\x90\x80",            // Letters of each length.
    "\xCC\x81", "\xE2\x82\xAC", "\xC2\x9B",                    // A mark, a symbol, a control.
    "\xC3", "\x80", "\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF",  // Not UTF-8.
};
// clang-format on

const std::vector<std::string>& spellings() {
  static const std::vector<std::string> all = [] {
    std::vector<std::string> list;
    for (const char byte : kPunctuation) {
      list.emplace_back(1, byte);
    }
    for (const KindInfo& info : kKinds) {
      if (!info.spelling.empty()) {
        list.emplace_back(info.spelling);
      }
    }
    return list;
  }();
  return all;
}

}  // namespace

const std::vector<std::string>& fragments() {
  static const std::vector<std::string> all = [] {
    std::vector<std::string> list = spellings();
    list.insert(list.end(), std::begin(kEdges), std::end(kEdges));
    return list;
  }();
  return all;
}

// One statement per draw throughout: the operands of `+` may be evaluated in any order.

std::string Generator::name() {
  std::string text(1, pick(string_view("abeinxzAZ_")));
  for (std::size_t size = below(4) == 0 ? below(40) : below(8); size > 0; --size) {
    text += pick(string_view("abefijnostxzAZ_019"));
  }
  return text;
}

std::string Generator::number() {
  constexpr string_view kHeads[] = {"0", "7", "1234567890123456789", "0x", "0XaF", ".", "1.", ".5"};
  constexpr string_view kTails[] = {"", "", "0", ".", "e", "E5", "e+", "e-3", "p", "P+2", "j", "f"};
  std::string text(pick(kHeads));
  for (std::size_t count = below(4); count > 0; --count) {
    text += pick(kTails);
  }
  return text;
}

std::string Generator::string() {
  constexpr string_view kQuotes[] = {"'", "\"", "'''", "\"\"\""};
  constexpr string_view kParts[] = {"a",   " ",    "\\\\", "\\'",      "\\\"",
                                    "# (", "\\\n", "\r",   "\xC3\xA9", "sixteen bytes..."};
  const string_view quote = pick(kQuotes);
  std::string text(quote);
  for (std::size_t count = below(6); count > 0; --count) {
    if (quote.size() == 3 && below(3) == 0) {
      text += quote.substr(0, below(3));
      text += '\n';
    } else if (below(6) == 0) {
      text += quote[0] == '"' ? '\'' : '"';
    } else {
      text += pick(kParts);
    }
  }
  return text += quote;
}

std::string Generator::token() {
  switch (below(8)) {
    case 0:
      return number();
    case 1:
      return string();
    case 2:
    case 3:
    case 4:
      return name();
    default:
      return pick(spellings());
  }
}

std::string Generator::gap(bool inBrackets) {
  constexpr string_view kAnywhere[] = {"  ", "\t", " \\\n", "\\\n   ", "\\\r\n"};
  constexpr string_view kInBrackets[] = {"\n", "\r\n  ", " # it's\n   "};
  const std::size_t choice = below(12);
  return std::string(choice == 0                ? pick(kAnywhere)
                     : choice < 3 && inBrackets ? pick(kInBrackets)
                     : choice < 6               ? ""
                                                : " ");
}

std::string Generator::staircase() {
  std::string text;
  for (std::size_t depth = 1, last = 1 + below(12); depth <= last; ++depth) {
    text += '\n' + std::string(depth, ' ') + 'x';
  }
  return text + '\n' + std::string(below(4), ' ');
}

std::string Generator::soup() {
  std::string text;
  for (std::size_t count = below(10); count > 0; --count) {
    text += below(4) == 0 ? token() : pick(fragments());
  }
  return text;
}

std::string Generator::program(std::size_t lineCount) {
  constexpr string_view kEnds[] = {"\n", "\n", "\n", "\r\n", "  # \"note\n", "\n\n", "\n #\n"};
  std::vector<std::size_t> indents = {below(8) == 0 ? below(3) : 0};
  std::string text;
  for (std::size_t line = 0; line < lineCount; ++line) {
    text.append(indents.back(), ' ');
    text += name();
    std::size_t depth = 0;
    for (std::size_t count = below(9); count > 0; --count) {
      text += gap(depth > 0);
      const std::string next = token();
      depth += next == "(" || next == "[" || next == "{" ? 1 : 0;
      depth -= depth > 0 && (next == ")" || next == "]" || next == "}") ? 1 : 0;
      // Two strings that touch could open a triple quote.
      text += (next[0] == '"' || next[0] == '\'') && text.back() == next[0] ? " " + next : next;
    }
    text.append(depth, ')');
    if (line + 1 < lineCount || below(2) == 0) {
      text += pick(kEnds);
    }
    if (const std::size_t choice = below(3); choice == 0) {
      indents.push_back(indents.back() + 1 + below(5));
    } else if (choice == 1) {
      indents.resize(1 + below(indents.size()));
    }
  }
  return text;
}

std::string Generator::text() {
  std::string result = below(2) == 0 ? soup() : program(1 + below(8));
  if (below(3) == 0) {
    mutate(result);
  }
  return result;
}

std::string Generator::bytes(std::size_t size) {
  std::string result;
  while (result.size() < size) {
    result += static_cast<char>(below(256));
  }
  return result;
}

void Generator::mutate(std::string& text) {
  const std::vector<reference::Token> tokens = reference::lexAsTslex(text).tokens;
  const reference::Token target = tokens.empty() ? reference::Token{} : pick(tokens);
  const std::size_t edge = below(2) == 0 ? target.start : target.end;
  switch (below(9)) {
    case 0:
      text.replace(target.start, target.text.size(), token());
      break;
    case 1:
      text.erase(target.start, target.text.size());
      break;
    case 2:  // Ends the text inside or just after a token.
      text.resize(target.start + below(target.text.size() + 1));
      break;
    case 3:
      text.insert(edge, staircase());
      break;
    case 4:
      text.insert(edge, gap(true));
      break;
    case 5:
      text.insert(edge, token());
      break;
    case 6:
      text.insert(edge, reference::encode(static_cast<char32_t>(0x80 + below(0x20000))));
      break;
    default:
      text.insert(edge, pick(fragments()));
  }
}

}  // namespace tslex::support
