#include "literals.h"

namespace tslex::TSLEX_RELEASE::detail {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

struct Escape {
  std::size_t size;  // With the backslash. 0 if it has no known meaning.
  char value;
  bool isAccepted;
};

std::string_view contentOf(std::string_view literal) {
  const bool isTriple = literal.size() >= 6 && literal[0] == literal[1];
  const std::size_t quotes = isTriple ? 3 : 1;
  return literal.substr(quotes, literal.size() - 2 * quotes);
}

// `text` starts at the backslash, and something follows it.
Escape readEscape(std::string_view text) {
  constexpr std::string_view kLetters = "\\'\"\nabfntvr";
  constexpr std::string_view kValues = "\\'\"\n\a\b\f\n\t\v\r";
  if (const std::size_t index = kLetters.find(text[1]); index != kNone) {
    return {2, kValues[index], text[1] != 'r'};
  }
  // Where char is signed, the printer splits a byte above 127 into digits from -7 to 0, and adds
  // each to '0'.
  int value = 0;
  bool isOctal = text.size() > 3;
  bool isNegative = isOctal;
  for (const char character : text.substr(1, 3)) {
    const int digit = character - '0';
    isOctal &= digit >= 0 && digit <= 7;
    isNegative &= digit <= 0 && digit >= -7;
    value = 8 * value + digit;
  }
  const bool isKnown = (isOctal && value < 256) || (isNegative && value >= -128);
  return {isKnown ? 4U : 0U, static_cast<char>(value), isKnown && isOctal};
}

}  // namespace

std::size_t findRefusedEscape(std::string_view literal) {
  const std::string_view content = contentOf(literal);
  for (std::size_t at = content.find('\\'); at != kNone; at = content.find('\\', at + 2)) {
    if (!readEscape(content.substr(at)).isAccepted) {
      return at + static_cast<std::size_t>(content.data() - literal.data());
    }
  }
  return kNone;
}

std::optional<std::string> unescape(std::string_view literal) {
  std::string value;
  std::string_view rest = contentOf(literal);
  for (std::size_t at = rest.find('\\'); at != kNone; at = rest.find('\\')) {
    const Escape escape = readEscape(rest.substr(at));
    if (escape.size == 0) {
      return std::nullopt;
    }
    value.append(rest.substr(0, at)).push_back(escape.value);
    rest.remove_prefix(at + escape.size);
  }
  return value.append(rest);
}

std::string literalFor(std::string_view value) {
  std::string literal = "\"";
  for (const char character : value) {
    const auto byte = static_cast<unsigned char>(character);
    // Octal for quotes and backslashes too: `\\` could be taken for a name that was printed raw.
    if (byte < ' ' || byte > '~' || byte == '"' || byte == '\\') {
      literal += '\\';
      for (const int shift : {6, 3, 0}) {
        literal += static_cast<char>('0' + ((byte >> shift) & 7));
      }
    } else {
      literal += character;
    }
  }
  return literal + '"';
}

}  // namespace tslex::TSLEX_RELEASE::detail
