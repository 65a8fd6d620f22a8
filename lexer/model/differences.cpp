#include "differences.h"

#include <algorithm>

#include <tslex/core/headline.h>
#include <tslex/core/indentation.h>
#include "words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Token = TokenList::Token;

constexpr std::string_view kNodeWithNoOutputs =
    "PyTorch prints ` = ` before a graph node with no outputs, and then cannot read it; remove "
    "those three characters";

// No other TorchScript has a line that starts so.
bool isNodeWithNoOutputs(std::string_view text, std::size_t indentationEnd) {
  return text.substr(indentationEnd).starts_with("= ");
}

bool startsLine(const Token& token) {
  return token.kind == TK_INDENT || token.kind == TK_NEWLINE;
}

class Inspector {
 public:
  Inspector(std::string_view text, Origin origin, Findings& findings)
      : text_(text), origin_(origin), findings_(findings) {}

  void inspect(const TokenList& tokens, const Error& error) {
    isGraph_ = tokens.size() > 2 && spellingOf(tokens[0]) == "graph" && tokens[1].kind == '(';
    std::size_t passed = 0;
    if (text_.starts_with(kByteOrderMark)) {
      warn(0, "byte-order-mark", "PyTorch refuses a byte-order mark; save the file without one");
      passed = kByteOrderMark.size();
    }
    for (const Token token : tokens) {
      if (token.start > passed + 1) {
        inspectGap(passed, token.start);
      }
      inspectToken(token, passed);
      passed = token.end;
    }
    if (error && error.start > passed) {
      inspectGap(passed, error.start);
    }
  }

 private:
  std::string_view spellingOf(const Token& token) const {
    return text_.substr(token.start, token.end - token.start);
  }

  void warn(std::size_t offset, std::string_view rule, std::string_view message) {
    const char* const scope =
        origin_ == Origin::SavedModel ? ""
        : isGraph_                    ? " (concerns parse_ir)"
                   : " (concerns CompilationUnit, define, torch::jit::compile and schemas, but not "
                     "torch.jit.script)";
    findings_.addAt(offset, Severity::Warning, rule, concat(message, scope));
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
    TextCursor cursor{text_.substr(0, end), start};
    Gap<TextCursor> state{cursor, false};
    for (bool goesOn = true; goesOn;) {
      const std::size_t lineStart = cursor.position;
      goesOn = skipGapLine(cursor, true, state);
      inspectGapLine(lineStart, text_.substr(lineStart, cursor.position - lineStart));
    }
  }

  void inspectGapLine(std::size_t start, std::string_view line) {
    const std::size_t at = std::min(line.find_first_of("#\\"), line.size());
    if (line.substr(at).starts_with(kSpelling<TK_TYPE_COMMENT>)) {
      warn(start + at, "type-ignore", "PyTorch takes this for a type comment; remove it");
    } else if (line.substr(at).starts_with("\\\r")) {
      warn(start + at, "line-ends", "PyTorch refuses a backslash before CRLF; end lines with LF");
    }
  }

  void inspectToken(const Token& token, std::size_t previousEnd) {
    if (token.kind < TK_DUMMY_START) {
      if (nesting_ == 0 && kBytes[token.kind].nesting < 0) {
        warn(token.start, "stray-bracket",
             "this closes no bracket, and PyTorch then loses the line ends after it; remove it");
      }
      nesting_ = nestingAfter(nesting_, kBytes[token.kind]);
    } else if (token.kind == TK_IDENT) {
      const std::string_view name = spellingOf(token);
      if (origin_ == Origin::UsersText &&
          std::any_of(name.begin(), name.end(), [](char byte) { return (byte & 0x80) != 0; })) {
        warn(token.start, "non-ascii-names", "PyTorch refuses a name that is not ASCII; rename it");
      }
    } else if (opensPhrase(token.kind)) {
      const std::string_view phrase = kindInfo(token.kind == TK_IS ? TK_ISNOT : TK_NOTIN).spelling;
      if (text_.substr(token.start).starts_with(phrase)) {
        warn(token.start, "word-boundary",
             concat("PyTorch reads this as `", phrase,
                    "` and the rest of the name; put what follows `", spellingOf(token),
                    "` in parentheses"));
      }
    } else if (token.kind == TK_ISNOT || token.kind == TK_NOTIN) {
      if (spellingOf(token) != kindInfo(token.kind).spelling) {
        warn(token.start, "two-word-spacing",
             "PyTorch reads these as two operators; put exactly one space between them");
      }
    } else if (startsLine(token)) {
      if (isGraph_ && isNodeWithNoOutputs(text_, token.end)) {
        warn(token.end, "printed-graph", kNodeWithNoOutputs);
      } else if (token.end == text_.size() &&
                 scan(TextCursor{text_, previousEnd}, false, false).kind == TK_EOF) {
        warn(token.start, "last-line",
             "PyTorch leaves the block open when its last line has no line end; add one");
      }
    }
  }

  std::string_view text_;
  Origin origin_;
  Findings& findings_;
  bool isGraph_ = false;
  std::size_t nesting_ = 0;
};

}  // namespace

void warnOfDifferences(std::string_view text, const TokenList& tokens, const Error& error,
                       Origin origin, Findings& findings) {
  Inspector(text, origin, findings).inspect(tokens, error);
}

void addLexicalError(std::string_view text, const TokenList& tokens, const Error& error,
                     Findings& findings) {
  const bool isOfIndentation = error.fault == Fault::InvalidIndent;
  // The space before such a node's `=` can open a block, which the next line then fails to match.
  const auto opensWithNode = [&](const Token& token) {
    return token.kind == TK_INDENT && isNodeWithNoOutputs(text, token.end);
  };
  std::string cause(causeOf(error.fault));
  if (isOfIndentation && isNodeWithNoOutputs(text, error.end)) {
    cause = kNodeWithNoOutputs;
  } else if (isOfIndentation && std::any_of(tokens.begin(), tokens.end(), opensWithNode)) {
    cause = concat(kNodeWithNoOutputs, " above");
  }
  findings.addAt(isOfIndentation ? error.end : error.start, Severity::Error, {},
                 concat(headline(error, text), ": ", cause));
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
