#include "reference.h"

#include <algorithm>
#include <cstdlib>
#include <string>
#include <vector>

#include "characters.h"

namespace tslex::reference {
namespace {

constexpr std::string_view kBlanks = " \t\v\f\r";

// Plain loops stand in for find() and compare() where they run for every token. Those call into
// the C library, which the sanitizers intercept at a cost that would halve the fuzzers' speed.
bool isOneOf(char byte, std::string_view members) {
  return std::ranges::find(members, byte) != members.end();
}

class Lexer {
 public:
  Lexer(std::string_view text, const Rules& rules) : text_(text), rules_(rules) {}

  Outcome run() && {
    std::size_t at = rules_.byteOrderMark && has(0, kUtf8Bom) ? kUtf8Bom.size() : 0;
    for (bool isFirst = true; !outcome_.failure; isFirst = false) {
      const Gap gap = skipGap(at, isFirst);
      at = gap.end;
      if (has(at, "\r")) {
        fail(Fault::StrayCarriageReturn, at);
      } else if (isFirst) {
        indents_.push_back(gap.end - gap.start);
      } else if (gap.opensLine) {
        startLine(gap);
      } else if (at < text_.size()) {
        at = readToken(at);
      } else {
        if (rules_.lastLine && indents_.size() > 1 && nesting_ == 0) {
          startLine({at, at, true});
        }
        emit(TK_EOF, at, at);
        break;
      }
    }
    return std::move(outcome_);
  }

 private:
  // [start, end) is the last run of blanks in the gap.
  struct Gap {
    std::size_t start;
    std::size_t end;
    bool opensLine;
  };

  bool has(std::size_t at, std::string_view expected) const {
    const std::string_view rest = text_.substr(std::min(at, text_.size()));
    return std::ranges::mismatch(expected, rest).in1 == expected.end();
  }

  std::size_t pastAll(std::size_t at, std::string_view members) const {
    while (at < text_.size() && isOneOf(text_[at], members)) {
      ++at;
    }
    return at;
  }

  std::size_t nameEnd(std::size_t at, bool isFirst) const {
    for (; at < text_.size(); isFirst = false) {
      const char byte = text_[at];
      if ((byte >= 'a' && byte <= 'z') || (byte >= 'A' && byte <= 'Z') || byte == '_' ||
          (byte >= '0' && byte <= '9' && !isFirst)) {
        ++at;
      } else if (const Character next = firstCharacter(text_.substr(at));
                 rules_.nonAsciiNames && isNonAsciiNameCharacter(next.value, isFirst)) {
        at += next.size;
      } else {
        break;
      }
    }
    return at;
  }

  bool hasWholeWord(std::size_t at, std::string_view word) const {
    return has(at, word) && nameEnd(at, true) == at + word.size();
  }

  bool isTypeComment(std::size_t at) const {
    const std::string_view mark = "# type:";
    return has(at, mark) &&
           !(rules_.typeIgnore && hasWholeWord(pastAll(at + mark.size(), " \t"), "ignore"));
  }

  // With the line-ends rule, stops at a carriage return that has text after it on its line.
  Gap skipGap(std::size_t at, bool opensLine) const {
    for (;;) {
      const std::size_t start = at;
      at = pastAll(at, kBlanks);
      const bool isComment = has(at, "#") && !isTypeComment(at);
      if (isComment) {
        at = std::min(text_.find('\n', at), text_.size());
      }
      if (const std::size_t found = text_.substr(0, at).find('\r', start);
          rules_.lineEnds && found != std::string_view::npos) {
        const std::size_t next = pastAll(found, kBlanks);
        if (next < text_.size() && text_[next] != '\n') {
          return {found, found, false};
        }
      }
      if (has(at, "\n")) {
        opensLine = nesting_ == 0;
        at += 1;
      } else if (!opensLine && has(at, "\\\n")) {
        at += 2;
      } else if (!opensLine && rules_.lineEnds && has(at, "\\\r\n")) {
        at += 3;
      } else {
        return {isComment ? at : start, at, opensLine};
      }
    }
  }

  void startLine(const Gap& gap) {
    const std::size_t width = gap.end == text_.size() ? indents_.front() : gap.end - gap.start;
    if (width > indents_.back()) {
      indents_.push_back(width);
      emit(TK_INDENT, gap.start, gap.end);
    } else if (std::find(indents_.begin(), indents_.end(), width) == indents_.end()) {
      fail(Fault::InvalidIndent, gap.start);
    } else {
      emit(TK_NEWLINE, gap.start, gap.end);
      for (; indents_.back() != width; indents_.pop_back()) {
        emit(TK_DEDENT, gap.start, gap.end);
      }
    }
  }

  // Returns the end of the token.
  std::size_t readToken(std::size_t at) {
    if (has(at, "'") || has(at, "\"")) {
      return readString(at);
    }
    if (const std::size_t end = numberEnd(at); end > at) {
      return emit(TK_NUMBER, at, end);
    }
    // The longest match wins, and a spelling beats a name of the same length.
    int kind = TK_IDENT;
    std::size_t end = nameEnd(at, true);
    if (isOneOf(text_[at], kPunctuation)) {
      kind = static_cast<unsigned char>(text_[at]);
      end = at + 1;
    }
    for (const KindInfo& info : kKinds) {
      if (!info.spelling.empty() && info.spelling[0] == text_[at]) {
        if (const std::size_t match = spellingEnd(at, info); match > at && match >= end) {
          kind = info.kind;
          end = match;
        }
      }
    }
    if (end == at) {
      return fail(has(at, "\\")                               ? Fault::StrayBackslash
                  : firstCharacter(text_.substr(at)).size > 0 ? Fault::StrayCharacter
                                                              : Fault::NotUtf8,
                  at);
    }
    if (kind == '(' || kind == '[' || kind == '{') {
      ++nesting_;
    } else if ((kind == ')' || kind == ']' || kind == '}') &&
               (nesting_ > 0 || !rules_.strayBracket)) {
      --nesting_;
    }
    return emit(kind, at, end);
  }

  // Where the spelling ends if it starts at `at`, and otherwise `at`.
  std::size_t spellingEnd(std::size_t at, const KindInfo& info) const {
    if (info.kind != TK_ISNOT && info.kind != TK_NOTIN) {
      return has(at, info.spelling) ? at + info.spelling.size() : at;
    }
    const std::string_view first = info.spelling.substr(0, info.spelling.find(' '));
    const std::string_view second = info.spelling.substr(first.size() + 1);
    if (!hasWholeWord(at, first)) {
      return at;
    }
    const Gap gap = skipGap(at + first.size(), false);
    const bool isJoined = rules_.twoWordSpacing
                              ? !gap.opensLine
                              : has(at + first.size(), " ") && gap.end == at + first.size() + 1;
    const bool hasSecond =
        rules_.wordBoundary ? hasWholeWord(gap.end, second) : has(gap.end, second);
    return isJoined && hasSecond ? gap.end + second.size() : at;
  }

  // The C library decides. The reference is only ever run in the C locale.
  std::size_t numberEnd(std::size_t at) const {
    if (text_[at] != '.' && (text_[at] < '0' || text_[at] > '9')) {
      return at;
    }
    // A number has at most a point and a sign. Reading on past those would be quadratic.
    std::size_t limit = at;
    for (int marks = 0; marks < 3; ++marks) {
      limit = std::min(pastAll(limit, "0123456789abcdefABCDEFxXpP") + 1, text_.size());
      if (!isOneOf(text_[limit - 1], ".+-")) {
        break;
      }
    }
    const std::string candidate(text_.substr(at, limit - at));
    char* stop = nullptr;
    static_cast<void>(std::strtod(candidate.c_str(), &stop));
    const std::size_t end = at + static_cast<std::size_t>(stop - candidate.c_str());
    return end > at && has(end, "j") ? end + 1 : end;
  }

  std::size_t readString(std::size_t start) {
    const std::string triple(3, text_[start]);
    const std::string quote = has(start, triple) ? triple : triple.substr(0, 1);
    for (std::size_t at = start + quote.size(); at < text_.size(); at += has(at, "\\") ? 2 : 1) {
      if (has(at, quote)) {
        return emit(TK_STRINGLITERAL, start, at + quote.size());
      }
      if (quote != triple && has(at, "\\\r\n")) {
        return fail(Fault::StringContinuedByCrlf, start);
      }
      if (quote != triple && has(at, "\n")) {
        break;
      }
    }
    return fail(Fault::UnterminatedString, start);
  }

  std::size_t emit(int kind, std::size_t start, std::size_t end) {
    Token& token = outcome_.tokens.emplace_back();
    token.kind = kind;
    token.start = start;
    token.end = end;
    token.text = text_.substr(start, end - start);
    return end;
  }

  std::size_t fail(Fault fault, std::size_t at) {
    const auto [line, column] = lineAndColumn(text_, at);
    outcome_.failure = Failure{fault, line, column, std::string(causeOf(fault))};
    return at;
  }

  std::string_view text_;
  Rules rules_;
  std::size_t nesting_ = 0;
  std::vector<std::size_t> indents_;
  Outcome outcome_;
};

}  // namespace

Outcome lex(std::string_view text, const Rules& rules) {
  return Lexer(text, rules).run();
}

}  // namespace tslex::reference
