#include "findings.h"

#include <absl/strings/str_format.h>
#include <tslex/core/layout.h>

#include <algorithm>

namespace tslex::cli {
namespace {

using Token = TokenList::Token;

constexpr std::string_view kNodeTooDeep =
    "PyTorch prints a graph node with no outputs one column too deep, and then cannot read it; "
    "remove one space before the `=`";

// Printed graphs indent by two, and a node's line starts with `=` only if it has no outputs. No
// other TorchScript has a line that starts so.
bool isNodeTooDeep(std::string_view text, std::size_t indentationStart,
                   std::size_t indentationEnd) {
  return (indentationEnd - indentationStart) % 2 == 1 &&
         text.substr(indentationEnd).starts_with("= ");
}

bool startsLine(const Token& token) {
  return token.kind == TK_INDENT || token.kind == TK_NEWLINE;
}

// The escapes of PyTorch's parseStringLiteral. `escape` starts after the backslash.
bool isKnownEscape(std::string_view escape) {
  const auto isOctal = [&](std::size_t at, char highest) {
    return escape[at] >= '0' && escape[at] <= highest;
  };
  return std::string_view("\\'\"\nabfntv").find(escape[0]) != std::string_view::npos ||
         (escape.size() > 3 && isOctal(0, '3') && isOctal(1, '7') && isOctal(2, '7'));
}

class Inspector {
 public:
  explicit Inspector(const Source& source) : text_(source.text), isInArchive_(source.isInArchive) {}

  Warnings inspect(const TokenList& tokens) && {
    if (text_.starts_with(kByteOrderMark)) {
      warn(0, "byte-order-mark", "PyTorch refuses a byte-order mark; save the file without one");
    }
    std::size_t passed = 0;
    for (const Token token : tokens) {
      if (token.start > passed + 1) {
        inspectGap(passed, token.start);
      }
      inspectToken(token, passed);
      passed = token.end;
    }
    return std::move(warnings_);
  }

 private:
  void warn(std::size_t offset, std::string_view rule, std::string_view message) {
    if (++warnings_.count <= Warnings::kMost) {
      warnings_.first.push_back({offset, std::string(message), rule});
    }
  }

  void inspectGap(std::size_t start, std::size_t end) {
    // PyTorch's lexer recurses on each line, and has been seen to crash at 20,000.
    constexpr std::size_t kMostLines = 10'000;
    const std::string_view gap = text_.substr(start, end - start);
    if (gap.size() >= kMostLines &&
        static_cast<std::size_t>(std::count(gap.begin(), gap.end(), '\n')) >= kMostLines) {
      warn(start, "recursion",
           "so many lines with no token can overflow PyTorch's stack; remove some");
    }
    for (TextCursor cursor{text_.substr(0, end), start}; cursor.peek() != kEnd;) {
      const std::size_t at = cursor.position;
      if (cursor.peek() == '#') {
        if (skipText(cursor, kindInfo(TK_TYPE_COMMENT).spelling)) {
          warn(at, "type-ignore",
               "PyTorch takes this for a type comment; write `#type: ignore`, with no first space");
        }
        skipCommentText(cursor);
      } else if (skipText(cursor, "\\\r")) {
        warn(at, "line-ends", "PyTorch refuses a backslash before CRLF; end lines with LF");
      } else {
        cursor.advance();
      }
    }
  }

  void inspectToken(const Token& token, std::size_t previousEnd) {
    const std::string_view text = text_.substr(token.start, token.end - token.start);
    if (token.kind < TK_DUMMY_START) {
      if (nesting_ == 0 && kBytes[token.kind].nesting < 0) {
        warn(token.start, "stray-bracket",
             "this closes no bracket, and PyTorch then loses the line ends after it; remove it");
      }
      nesting_ = nestingAfter(nesting_, kBytes[token.kind]);
    } else if (token.kind == TK_IDENT) {
      if (std::any_of(text.begin(), text.end(), [](char byte) { return (byte & 0x80) != 0; })) {
        warn(token.start, "non-ascii-names", "PyTorch refuses a name that is not ASCII; rename it");
      }
    } else if (opensPhrase(token.kind)) {
      const std::string_view phrase = kindInfo(token.kind == TK_IS ? TK_ISNOT : TK_NOTIN).spelling;
      if (text_.substr(token.start).starts_with(phrase)) {
        warn(token.start, "word-boundary",
             absl::StrFormat("PyTorch reads this as `%s` and the rest of the name; put what "
                             "follows `%s` in parentheses",
                             std::string(phrase), std::string(text)));
      }
    } else if (token.kind == TK_ISNOT || token.kind == TK_NOTIN) {
      if (text != kindInfo(token.kind).spelling) {
        warn(token.start, "two-word-spacing",
             "PyTorch reads these as two operators; put exactly one space between them");
      }
    } else if (token.kind == TK_STRINGLITERAL && isInArchive_) {
      inspectEscapes(token.start, text);
    } else if (startsLine(token)) {
      if (isNodeTooDeep(text_, token.start, token.end)) {
        warn(token.end, "printed-graph", kNodeTooDeep);
      } else if (token.end == text_.size() &&
                 scan(TextCursor{text_, previousEnd}, false, false).kind == TK_EOF) {
        warn(token.start, "last-line",
             "PyTorch leaves the block open when its last line has no line end; add one");
      }
    }
  }

  // PyTorch stops at the first that it refuses, and so does this.
  void inspectEscapes(std::size_t start, std::string_view literal) {
    for (std::size_t at = literal.find('\\'); at != std::string_view::npos;
         at = literal.find('\\', at + 2)) {
      if (!isKnownEscape(literal.substr(at + 1))) {
        const bool isPythons =
            std::string_view("rxuU").find(literal[at + 1]) != std::string_view::npos;
        return warn(start + at, "string-escape",
                    std::string("PyTorch refuses this escape, so the model will not load; ") +
                        (isPythons ? "write each byte as three octal digits, such as \\015 for \\r"
                                   : "its printer garbles text that is not ASCII, so make the name "
                                     "or string ASCII and save the model again"));
      }
    }
  }

  std::string_view text_;
  bool isInArchive_;
  std::size_t nesting_ = 0;
  Warnings warnings_;
};

}  // namespace

Warnings findWarnings(const Source& source, const TokenList& tokens) {
  return Inspector(source).inspect(tokens);
}

Finding explain(const Error& error, std::string_view text, const TokenList& tokens) {
  const std::string what = headline(error, text) + ": ";
  if (error.fault != Fault::InvalidIndent) {
    return {error.start, what + std::string(causeOf(error.fault)), {}};
  }
  if (isNodeTooDeep(text, error.start, error.end)) {
    return {error.end, what + std::string(kNodeTooDeep), {}};
  }
  // Such a node can also open a block, which the next line then fails to match.
  const bool followsNode = std::any_of(tokens.begin(), tokens.end(), [&](const Token& token) {
    return token.kind == TK_INDENT && isNodeTooDeep(text, token.start, token.end);
  });
  return {error.end,
          what + std::string(followsNode ? kNodeTooDeep : causeOf(error.fault)) +
              (followsNode ? " above" : ""),
          {}};
}

}  // namespace tslex::cli
