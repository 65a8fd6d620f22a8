// What PyTorch's lexer or parser would refuse or misread in a text.
#include <algorithm>

#include <tslex/core/cause.h>
#include <tslex/core/headline.h>
#include <tslex/core/indentation.h>
#include "model/words.h"
#include "rules.h"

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
  Inspector(const CheckedText& checked, Findings& findings)
      : member_(checked.member), text_(checked.text), findings_(findings) {}

  void inspect(const TokenList& tokens, const Error& error) {
    isGraph_ = tokens.size() > 2 && spellingOf(tokens[0]) == "graph" && tokens[1].kind == '(';
    std::size_t passed = 0;
    if (text_.starts_with(kByteOrderMark)) {
      warn(0, Rule::ByteOrderMark, "PyTorch refuses a byte-order mark; save the file without one");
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

  void warn(std::size_t offset, Rule rule, std::string_view message) {
    const char* const scope =
        !member_.empty() ? ""
        : isGraph_       ? " (concerns parse_ir)"
                   : " (concerns CompilationUnit, define, torch::jit::compile and schemas, but not "
                     "torch.jit.script)";
    findings_.add(rule, concat(message, scope), {member_, text_, offset}, Severity::Warning);
  }

  void inspectGap(std::size_t start, std::size_t end) {
    // PyTorch's lexer recurses on each line, and has been seen to crash at 20,000.
    constexpr std::size_t kMostLines = 10'000;
    const std::string_view gap = text_.substr(start, end - start);
    if (gap.size() >= kMostLines &&
        static_cast<std::size_t>(std::count(gap.begin(), gap.end(), '\n')) >= kMostLines) {
      warn(start, Rule::Recursion,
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
      warn(start + at, Rule::TypeIgnore, "PyTorch takes this for a type comment; remove it");
    } else if (line.substr(at).starts_with("\\\r")) {
      warn(start + at, Rule::LineEnds,
           "PyTorch refuses a backslash before CRLF; end lines with LF");
    }
  }

  void inspectToken(const Token& token, std::size_t previousEnd) {
    if (token.kind < TK_DUMMY_START) {
      if (nesting_ == 0 && kBytes[token.kind].nesting < 0) {
        warn(token.start, Rule::StrayBracket,
             "this closes no bracket, and PyTorch then loses the line ends after it; remove it");
      }
      nesting_ = nestingAfter(nesting_, kBytes[token.kind]);
    } else if (token.kind == TK_IDENT) {
      // In a model, the rules of names have more to say.
      const std::string_view name = spellingOf(token);
      if (member_.empty() &&
          std::any_of(name.begin(), name.end(), [](char byte) { return (byte & 0x80) != 0; })) {
        warn(token.start, Rule::NonAsciiNames,
             "PyTorch refuses a name that is not ASCII; rename it");
      }
    } else if (opensPhrase(token.kind)) {
      const std::string_view phrase = kindInfo(token.kind == TK_IS ? TK_ISNOT : TK_NOTIN).spelling;
      if (text_.substr(token.start).starts_with(phrase)) {
        warn(token.start, Rule::WordBoundary,
             concat("PyTorch reads this as `", phrase,
                    "` and the rest of the name; put what follows `", spellingOf(token),
                    "` in parentheses"));
      }
    } else if (token.kind == TK_ISNOT || token.kind == TK_NOTIN) {
      if (spellingOf(token) != kindInfo(token.kind).spelling) {
        warn(token.start, Rule::TwoWordSpacing,
             "PyTorch reads these as two operators; put exactly one space between them");
      }
    } else if (startsLine(token)) {
      if (isGraph_ && isNodeWithNoOutputs(text_, token.end)) {
        warn(token.end, Rule::PrintedGraph, kNodeWithNoOutputs);
      } else if (token.end == text_.size() &&
                 scan(TextCursor{text_, previousEnd}, false, false).kind == TK_EOF) {
        warn(token.start, Rule::LastLine,
             "PyTorch leaves the block open when its last line has no line end; add one");
      }
    }
  }

  std::string_view member_;
  std::string_view text_;
  Findings& findings_;
  bool isGraph_ = false;
  std::size_t nesting_ = 0;
};

void addLexicalError(const CheckedText& checked, Findings& findings) {
  const std::string_view text = checked.text;
  const Error& error = checked.error;
  const bool isOfIndentation = error.fault == Fault::InvalidIndent;
  // The space before such a node's `=` can open a block, which the next line then fails to match.
  const auto opensWithNode = [&](const Token& token) {
    return token.kind == TK_INDENT && isNodeWithNoOutputs(text, token.end);
  };
  std::string cause(causeOf(error.fault));
  if (isOfIndentation && isNodeWithNoOutputs(text, error.end)) {
    cause = kNodeWithNoOutputs;
  } else if (isOfIndentation &&
             std::any_of(checked.tokens.begin(), checked.tokens.end(), opensWithNode)) {
    cause = concat(kNodeWithNoOutputs, " above");
  }
  findings.add(Rule::Lexical, concat(headline(error, text), ": ", cause),
               {checked.member, text, isOfIndentation ? error.end : error.start});
}

}  // namespace

void checkTokens(const CheckedText& checked, Findings& findings) {
  Inspector(checked, findings).inspect(checked.tokens, checked.error);
  if (checked.error) {
    addLexicalError(checked, findings);
  }
}

void checkSyntax(const Where& where, const syntax::Diagnostic& diagnostic, Findings& findings) {
  using Cause = syntax::Diagnostic::Cause;
  if (diagnostic && diagnostic.cause != Cause::Lexical) {
    findings.add(diagnostic.cause == Cause::Escape ? Rule::StringEscape : Rule::Syntax,
                 diagnostic.message, {where.member, where.text, diagnostic.offset});
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
