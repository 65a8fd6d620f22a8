// The core's scanner, with a way to take a stretch of text as one name however it would lex.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>

#include <tslex/core/compiler.h>
#include <tslex/core/scanner.h>
#include "edits.h"
#include "names.h"
#include "outline.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

class CodeCursor {
 public:
  explicit CodeCursor(std::string_view text)
      : text_(text), token_(scan(TextCursor{text}, false, true)) {}

  // TK_WHITESPACE for the indentation of a line, and kNoToken where nothing lexes.
  int kind() const { return token_.kind; }
  Range range() const { return {token_.start.position, token_.end.position}; }
  std::string_view spelling() const { return text_.substr(range().start, token_.size()); }
  bool isAtLineEnd() const {
    return kind() == TK_WHITESPACE || kind() == TK_WHITESPACE_EOF || kind() == TK_EOF;
  }

  // The text from the current token on, and the name that it starts with.
  std::string_view rest() const { return text_.substr(range().start); }
  std::string_view word() const {
    return kind() == TK_IDENT && !startsWithHighByte(after(spelling())) ? spelling()
                                                                        : leadingWord(rest());
  }

  // These take a view into the text.
  Range rangeOf(std::string_view part) const {
    const auto start = static_cast<std::size_t>(part.data() - text_.data());
    return {start, start + part.size()};
  }
  std::string_view before(std::string_view part) const {
    return text_.substr(0, rangeOf(part).start);
  }
  std::string_view after(std::string_view part) const { return text_.substr(rangeOf(part).end); }
  bool isFollowedBy(std::string_view part, std::string_view bytes) const {
    const std::string_view next = after(part);
    const std::size_t at = next.find_first_not_of(' ');
    return at < next.size() && bytes.find(next[at]) != std::string_view::npos;
  }

  // The word at the token, if one of `followers` comes next. Otherwise all that precedes
  // `terminator` on this line, or nothing if that is not there.
  std::string_view name(std::string_view followers, std::string_view terminator) const {
    if (const std::string_view plain = word(); isFollowedBy(plain, followers)) {
      return plain;
    }
    const std::string_view window = rest().substr(0, kLongestName);
    const std::size_t end = window.substr(0, window.find('\n')).find(terminator);
    return window.substr(0, end == std::string_view::npos ? 0 : end);
  }

  void advance() { moveTo(range().end); }
  void skip(std::string_view part) { moveTo(rangeOf(part).end); }
  void moveTo(std::size_t offset) { token_ = scan(TextCursor{text_, offset}, isInBrackets, false); }

  bool isInBrackets = false;

 private:
  static bool startsWithHighByte(std::string_view text) {
    return !text.empty() && (text[0] & 0x80) != 0;
  }

  std::string_view text_;
  Lexeme<TextCursor> token_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
