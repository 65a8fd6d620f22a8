#include "recovery.h"

#include <algorithm>
#include <utility>

#include <tslex/core/token_writer.h>
#include <tslex/core/tokens.h>
#include "model/archive/archive.h"
#include "model/words.h"
#include "names.h"
#include "syntax/diagnostics.h"
#include "syntax/script_grammar.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using grammar::Site;
constexpr std::uint32_t kTokensBetweenChecks = 1024;

void keepWithin(const Budget& budget, std::size_t textSize, syntax::Tree& tree) {
  budget.require(memoryOf(tree));
  // A large list must never be copied to grow. The pages that it does not use cost nothing.
  if (constexpr std::size_t kMany = std::size_t{1} << 18; tree.nodes.size() > kMany) {
    tree.nodes.reserve(std::min(2 * textSize, budget.left() / sizeof(syntax::Node)) + kMany);
  }
}

// Lexes one token at a time, so that the current one can be taken anew at another length.
class Tokens {
 public:
  Tokens(std::string_view text, syntax::Tree& tree, const Budget& budget)
      : text_(text), tree_(tree), budget_(budget), writer_(tree.tokens) {
    progress_.restart(text);
    lex();
    current_ = tree_.tokens[0];
  }

  // kNoToken where nothing lexes.
  int kind() const { return current_.kind; }
  std::uint32_t index() const { return index_; }
  std::string_view spelling() const { return rest().substr(0, current_.end - current_.start); }
  const Error& error() const { return progress_.error; }

  TSLEX_NOINLINE void advance() {
    if (++index_ == tree_.tokens.size()) {
      if (progress_.isDone) {
        throw grammar::Failure{grammar::Failure::Cause::OutOfTokens, index_};
      }
      lex();
    }
    current_ = tree_.tokens[index_];
  }

 protected:
  std::string_view before() const { return text_.substr(0, current_.start); }
  std::string_view rest() const { return text_.substr(current_.start); }
  std::size_t blockDepth() const { return progress_.indents.size() - 1; }

  // The range of these is the indentation of the next line.
  bool isAtLineBreak() const {
    return kind() == TK_NEWLINE || kind() == TK_INDENT || kind() == TK_DEDENT ||
           error().fault == Fault::InvalidIndent;
  }

  // Does nothing for a size of 0.
  void retake(std::size_t size, int newKind = TK_IDENT) {
    if (size == 0) {
      return;
    }
    const std::size_t end = current_.start + size;
    bulk::Tail tail = writer_.reserve(0);
    --tail.size;
    tail.push(newKind, current_.start, end);
    current_.kind = newKind == kRawString ? TK_STRINGLITERAL : newKind;
    current_.end = static_cast<std::uint32_t>(end);
    progress_.position = end;
    progress_.nesting = nestingBefore_;
    progress_.isDone = false;
    progress_.error = {};
  }

 private:
  TSLEX_INLINE void lex() {
    if (index_ % kTokensBetweenChecks == 0) {
      keepWithin(budget_, text_.size(), tree_);
    }
    nestingBefore_ = progress_.nesting;
    bulk::Tail tail = writer_.reserve(progress_.indents.size() + 3);
    if (!progress_.isDone) {
      lexPast(progress_.position, text_, progress_,
              [&](int found, std::size_t start, std::size_t end) { tail.push(found, start, end); });
    }
    if (error()) {
      tail.push(kNoToken, error().start, error().start);
    }
    writer_.commit(tail);
  }

  std::string_view text_;
  syntax::Tree& tree_;
  const Budget& budget_;
  bulk::Writer writer_;
  Progress progress_;
  TokenList::Token current_{};
  std::uint32_t index_ = 0;
  std::size_t nestingBefore_ = 0;
};

// Whether one of `bytes` is the first after any spaces.
bool opensWith(std::string_view text, std::string_view bytes) {
  const std::size_t at = text.find_first_not_of(' ');
  return at != kNone && bytes.find(text[at]) != kNone;
}

std::string_view lineOf(std::string_view text) {
  const std::string_view window = text.substr(0, kLongestName + 32);
  return window.substr(0, window.find('\n'));
}

// A word, if one of `followers` comes next. Otherwise all that precedes `terminator` on the line.
std::string_view nameAt(std::string_view text, std::string_view followers,
                        std::string_view terminator) {
  if (const std::string_view word = leadingWord(text);
      opensWith(text.substr(word.size()), followers)) {
    return word;
  }
  const std::size_t end = lineOf(text).find(terminator);
  return text.substr(0, end <= kLongestName ? end : 0);
}

// Past each `.word` that follows.
std::size_t pastWords(std::string_view text, std::size_t end) {
  for (std::size_t size = 1; size > 0 && text.substr(end).starts_with('.');) {
    size = leadingWord(text.substr(end + 1)).size();
    end += size > 0 ? size + 1 : 0;
  }
  return end;
}

// Past each `,123` that follows. The printer puts a space after a comma between items.
std::size_t pastDigitGroups(std::string_view text, std::size_t end) {
  const auto isGroup = [](std::string_view next) {
    return next.starts_with(',') &&
           std::find_if_not(next.begin() + 1, next.end(), isDigit) - next.begin() == 4;
  };
  while (isGroup(text.substr(end, 5))) {
    end += 4;
  }
  return end;
}

class RecoveringReader : public Tokens {
 public:
  static constexpr bool kRefusesEscapes = false;

  RecoveringReader(const ParseRequest& request, syntax::Tree& tree, const Budget& budget)
      : Tokens(request.text, tree, budget),
        hints_(request.hints),
        isFromPyTorch_(request.isFromPyTorch) {}

  TSLEX_INLINE void arriveAt(Site site) {
    if (site == Site::Body) {
      return enterBody();
    }
    if (isAtLineBreak()) {
      return;
    }
    switch (site) {
      case Site::Class:
        return takeClassName();
      case Site::Member:
        return takeMemberName();
      case Site::Function:
        return takeFunctionName();
      case Site::Parameter:
        return takeParameter();
      case Site::Operand:
        return takeOperand();
      case Site::Attribute:
        return takeAttribute();
      default:
        return retake(leadingWord(rest()).size());
    }
  }

 private:
  // Where the printer writes a string with no escapes, and what it writes after the content.
  struct RawPlace {
    std::string_view terminator;
    std::string_view followers;  // What may follow a sound literal there.
  };
  static constexpr RawPlace kInList{"\", ", ",]"};
  static constexpr RawPlace kInAnnotation{"\"] = ", "]"};
  static constexpr RawPlace kEnumValue{"\"\n", "\r\n"};

  void leaveFunction() {
    parameters_ = {};
    rawPlace_ = nullptr;
  }

  void takeClassName() {
    leaveFunction();
    isInClass_ = true;
    const std::string_view line = lineOf(rest());
    const std::size_t base = line.rfind('(');
    isInEnum_ = base != kNone && line.substr(base).starts_with("(Enum)");
    const std::string_view name = line.substr(0, base != kNone ? base : line.rfind(':'));
    const std::string_view word = leadingWord(rest());
    const bool isWord = name.find_first_not_of(' ', word.size()) == kNone ||
                        opensWith(rest().substr(word.size()), ":") ||
                        line.substr(name.size()).find(':') == kNone;
    retake(isWord ? word.size() : name.size());
  }

  void takeMemberName() {
    leaveFunction();
    if (kind() == TK_DEF && !opensWith(rest().substr(spelling().size()), ":=")) {
      return;
    }
    if (rest().starts_with("__annotations__[")) {
      rawPlace_ = &kInAnnotation;
      return;
    }
    const std::string_view name =
        isInEnum_ ? nameAt(rest(), "=", " = ") : nameAt(rest(), ":=", " : ");
    retake(name.size());
    rawPlace_ = isInEnum_                                           ? &kEnumValue
                : name == "__parameters__" || name == "__buffers__" ? &kInList
                                                                    : nullptr;
  }

  void takeFunctionName() {
    isInClass_ &= blockDepth() > 0;
    isNested_ = blockDepth() > (isInClass_ ? 1 : 0);
    if (!isNested_) {
      leaveFunction();
    }
    retake(nameAt(rest(), "(", "(").size());
  }

  void takeParameter() {
    const std::string_view name = nameAt(rest(), ":,=)", ": ");
    const Validity validity = validityOf(name);
    // These two parse wherever a variable does.
    const bool parsesAsOperand = name == "Ellipsis" || name == "NoneType" ||
                                 validity == Validity::Valid || validity == Validity::NotAscii;
    // The uses of a name that is a literal, or that opens with punctuation, cannot be told apart.
    const bool isLiteral = name == spelling() && (kind() == TK_NUMBER || kind() == TK_NONE ||
                                                  kind() == TK_TRUE || kind() == TK_FALSE);
    if (parsesAsOperand) {
      retake(name.size());
    } else if (!isNested_ && !isLiteral && !leadingWord(name).empty()) {
      declared_.push_back(name);
      retake(name.size());
    }
  }

  void enterBody() {
    if (!declared_.empty()) {
      parameters_ = NameTable(std::exchange(declared_, {}));
    }
  }

  std::string_view wholeNameIn(const NameTable& table) const {
    return table.findAt(rest(), [&](std::string_view name) {
      return leadingWord(rest().substr(name.size(), 1)).empty();
    });
  }

  void takeOperand() {
    if (const std::string_view name = parameters_.empty() ? "" : wholeNameIn(parameters_);
        !name.empty()) {
      retake(name.size());
    } else if (kind() == TK_NUMBER) {
      takeDigitGroups();
    } else if (kind() == TK_IDENT && spelling() == "__torch__") {
      takePath();
    } else if (rawPlace_ != nullptr && rest().starts_with('"')) {
      retake(rawLiteral().size(), kRawString);
    } else if (kind() == kNoToken ||
               (kind() == TK_IDENT && !leadingWord(rest().substr(spelling().size(), 1)).empty())) {
      retake(leadingWord(rest()).size());
    }
  }

  void takeDigitGroups() {
    const std::string_view digits = spelling();
    const std::size_t end = pastDigitGroups(rest(), digits.size());
    if (end > digits.size() && std::all_of(digits.begin(), digits.end(), isDigit)) {
      // The last group takes any fraction along.
      retake(scanToken(TextCursor{rest(), end - 3}, false).end.position, TK_NUMBER);
    }
  }

  void takePath() {
    const std::string_view text = rest();
    const std::string key = moduleKey(text.substr(0, hints_.modules.longest()));
    const std::string_view module = hints_.modules.findAt(
        key, [&](std::string_view name) { return text.substr(name.size()).starts_with('.'); });
    retake(pastWords(
        text, std::max({spelling().size(), module.size(), wholeNameIn(hints_.classes).size()})));
  }

  void takeAttribute() {
    std::size_t size = leadingWord(rest()).size();
    if (before().ends_with(").")) {
      // The printer writes no infix operator, so `(a).my-step(` is one method.
      const std::size_t end = rest().substr(0, kLongestName).find_first_of("()[]{},:. \n", size);
      size = end != kNone && rest()[end] == '(' ? end : size;
    } else if (before().ends_with("CONSTANTS.")) {
      size = pastDigitGroups(rest(), size);
    }
    retake(size);
  }

  // The literal at the cursor, or nothing if PyTorch reads it as it was meant.
  std::string_view rawLiteral() {
    const std::string_view content = rest().substr(1);
    const auto isClosed = [&](std::string_view name) {
      return content.substr(name.size()).starts_with(rawPlace_->terminator);
    };
    const bool isWhole = kind() == TK_STRINGLITERAL && !spelling().starts_with(R"(""")") &&
                         opensWith(rest().substr(spelling().size()), rawPlace_->followers);
    const std::string repaired = isWhole ? repairedValue() : "";
    const NameTable& known = hints_.rawAttributes;
    const auto isAny = [](std::string_view /*name*/) { return true; };
    if (const std::string_view name = known.findAt(content, isClosed);
        !name.empty() && rawPlace_ != &kEnumValue &&
        (repaired.empty() || known.findAt(repaired, isAny) != repaired)) {
      return rest().substr(0, name.size() + 2);
    }
    if (isWhole) {
      return spelling().find('\\') == kNone || !repaired.empty() ? "" : spelling();
    }
    // Once one search has failed, the text is not the printer's, and more would only cost time.
    const std::size_t end =
        isUnterminated_ ? kNone : content.substr(0, 64 * kLongestName).find(rawPlace_->terminator);
    isUnterminated_ = end == kNone;
    return rest().substr(0, end == kNone ? 0 : end + 2);
  }

  // The value of the current literal if it is just as a repair would have escaped it, or nothing.
  std::string repairedValue() const {
    const std::string value = isFromPyTorch_ ? "" : unescape(spelling()).value_or("");
    const bool neededRepair = value.find_first_of(kUnescapedBytes) != kNone;
    return neededRepair && literalFor(value) == spelling() ? value : "";
  }

  const Hints& hints_;
  bool isFromPyTorch_;
  bool isInClass_ = false;
  bool isInEnum_ = false;
  bool isNested_ = false;
  bool isUnterminated_ = false;
  const RawPlace* rawPlace_ = nullptr;
  // The function's parameters that do not lex as one operand.
  std::vector<std::string_view> declared_;
  NameTable parameters_;
};

class BoundedReader : public grammar::ListReader<TokenList> {
 public:
  BoundedReader(std::string_view text, syntax::Tree& tree, const Budget& budget)
      : ListReader(text, tree.tokens), textSize_(text.size()), tree_(tree), budget_(budget) {}

  TSLEX_INLINE void advance() {
    ListReader::advance();
    if (index() % kTokensBetweenChecks == 0) {
      keepWithin(budget_, textSize_, tree_);
    }
  }

 private:
  std::size_t textSize_;
  syntax::Tree& tree_;
  const Budget& budget_;
};

}  // namespace

std::string moduleKey(std::string_view path) {
  std::string key = lowerCased(path);
  std::replace(key.begin(), key.end(), '.', '/');
  return key;
}

std::size_t memoryOf(const syntax::Tree& tree) {
  constexpr std::size_t kTokenSize = 9;
  return kTokenSize * tree.tokens.size() + sizeof(syntax::Node) * tree.nodes.size();
}

ParseResult parseRecovering(const ParseRequest& request, syntax::Tree& tree, const Budget& budget) {
  tree.nodes.clear();
  grammar::ScriptGrammar<RecoveringReader> parser({request, tree, budget}, tree.nodes,
                                                  syntax::kDeepestNesting);
  try {
    request.goal == syntax::Goal::Script ? parser.script() : parser.expression();
    return {};
  } catch (grammar::Failure& failure) {
    // PyTorch's lexer is a token ahead of its parser, so its error comes first.
    const Error error = parser.reader().error();
    failure.cause = error ? grammar::Failure::Cause::OutOfTokens : failure.cause;
    return {grammar::diagnose(failure, request.text, error, tree), error};
  }
}

syntax::Diagnostic parseWithin(const Budget& budget, std::string_view text, const Error& error,
                               syntax::Tree& tree) try {
  tree.nodes.clear();
  grammar::ScriptGrammar<BoundedReader>({text, tree, budget}, tree.nodes, syntax::kDeepestNesting)
      .script();
  return {};
} catch (const grammar::Failure& failure) {
  return grammar::diagnose(failure, text, error, tree);
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
