// The lines that declare things: classes, their members and functions.
#include "outline.h"

#include <optional>

#include "code_cursor.h"
#include "line_reader.h"
#include "names.h"
#include "syntax/literals.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Context = LineReader::Context;
using Form = Mention::Form;
constexpr std::size_t kNone = std::string_view::npos;

class OutlineReader {
 public:
  OutlineReader(std::string_view text, const NameHints& hints)
      : size_(text.size()), cursor_(text), hints_(hints), lines_(cursor_, hints, outline_) {}

  Outline readCode() && {
    const std::size_t margin = cursor_.spelling().size();
    while (outline_.isWhole && cursor_.kind() == TK_WHITESPACE) {
      const std::size_t indentation = cursor_.spelling().size();
      cursor_.advance();
      outline_.isWhole = lines_.read(readOpening(indentation, margin), indentation, *definition_);
    }
    lines_.finishFunction();
    return std::move(outline_);
  }

  Outline readType() && {
    cursor_.advance();
    outline_.isWhole = lines_.read(Context::Type, 0, outline_.definitions[""]);
    return std::move(outline_);
  }

 private:
  // Takes the start of a line that declares something, and says how to read the rest of it.
  Context readOpening(std::size_t indentation, std::size_t margin) {
    const bool isTop = indentation <= margin;
    if (isTop) {
      definition_->range.end = cursor_.range().start;
      definition_ = &outside_;
      base_.reset();
    } else if (base_ && memberIndentation_ == 0) {
      memberIndentation_ = indentation;
    }
    const bool isMember = base_ && indentation == memberIndentation_;
    const bool opensFunction = cursor_.kind() == TK_DEF && !cursor_.rest().starts_with("def : ") &&
                               !cursor_.rest().starts_with("def = ");
    if (isTop || isMember) {
      lines_.finishFunction();
    }
    if (opensFunction) {
      const std::string_view name = takeDefinedName(Role::Function, isTop);
      definition_->hasSetState |= name == "__setstate__";
      return Context::Signature;
    }
    if (isTop && cursor_.kind() == TK_CLASS_DEF) {
      const std::string_view name = takeDefinedName(Role::Class, true);
      base_ = leadingWord(cursor_.after(name).substr(cursor_.kind() == '(' ? 1 : 0));
      definition_->isModule = base_ == "Module";
      memberIndentation_ = 0;
      kinds_.clear();
    } else if (isMember) {
      member();
    }
    return isTop || isMember ? Context::Type : Context::Statement;
  }

  std::string_view takeDefinedName(Role role, bool isTop) {
    const std::size_t start = cursor_.range().start;
    cursor_.advance();
    const std::string_view name =
        role == Role::Class ? cursor_.name("(:", "(Module):") : cursor_.name("(", "(");
    if (isTop) {
      definition_ = &(outline_.definitions[std::string(name)] = {});
      definition_->range = {start, size_};
    }
    if (!name.empty()) {
      lines_.mentionName(name, role);
      cursor_.skip(name);
    }
    return name;
  }

  void member() {
    const std::string_view word = cursor_.word();
    const bool isState = word == "__parameters__" || word == "__buffers__";
    const bool isHooks = word == "__forward_hooks__" || word == "__forward_pre_hooks__";
    if ((isState || isHooks || word == "__annotations__") &&
        cursor_.after(word).starts_with(" : ")) {
      declaration(word, true);
    } else if (isState) {
      takeList(word, [&] {
        kinds_[takeAttributeName("\", ")] = word[2] == 'p' ? "parameter" : "buffer";
      });
    } else if (isHooks) {
      takeList(word, [&] { takeHookName(); });
    } else if (constexpr std::string_view kOpening = "__annotations__[";
               cursor_.rest().starts_with(kOpening)) {
      cursor_.skip(cursor_.rest().substr(0, kOpening.size()));
      const std::string name = takeAttributeName("\"] = ");
      if (takeToken(']') && takeToken('=')) {
        addAttribute(name);
      }
    } else if (base_ == "Enum") {
      enumCase();
    } else if (const std::string_view name = cursor_.name(":=", " : "); !name.empty()) {
      declaration(name, false);
    }
  }

  bool takeToken(int kind) {
    const bool isThere = cursor_.kind() == kind;
    if (isThere) {
      cursor_.advance();
    }
    return isThere;
  }

  // The printer puts such a list on one line. Any other list is left to the line reader.
  template <class TakeItem>
  void takeList(std::string_view name, TakeItem takeItem) {
    cursor_.skip(name);
    if (takeToken('=') && cursor_.rest().starts_with("[\"")) {
      cursor_.isInBrackets = true;
      for (cursor_.advance(); cursor_.rest().starts_with('"'); takeToken(',')) {
        const std::size_t start = cursor_.range().start;
        takeItem();
        if (cursor_.range().start == start || outline_.mentions.size() > kMostMentions) {
          break;
        }
      }
      cursor_.isInBrackets = false;
    }
  }

  // These literals are printed with no escapes, so the pickles say where a name ends.
  std::string takeAttributeName(std::string_view terminator) {
    const std::string_view window = cursor_.rest().substr(0, kLongestName);
    if (!hints_.rawAttributes.empty() && window.starts_with('"')) {
      for (std::size_t end = window.find(terminator, 1); end != kNone;
           end = window.find(terminator, end + 1)) {
        if (hints_.rawAttributes.contains(window.substr(1, end - 1))) {
          return takeRawString(window.substr(0, end + 1), Role::Attribute);
        }
      }
    }
    return cursor_.kind() == TK_STRINGLITERAL ? lines_.takeLiteral(Role::Attribute) : "";
  }

  std::string takeRawString(std::string_view literal, Role role) {
    std::string value(literal.substr(1, literal.size() - 2));
    outline_.mentions.push_back({Form::RawString, role, cursor_.rangeOf(literal), value});
    cursor_.skip(literal);
    return value;
  }

  void takeHookName() {
    if (cursor_.kind() == TK_STRINGLITERAL) {
      const std::string_view name = leadingWord(cursor_.spelling().substr(1));
      if (!name.empty() && name.size() + 2 == cursor_.spelling().size()) {
        lines_.mentionName(name, Role::Function);
      }
      cursor_.advance();
    }
  }

  void enumCase() {
    const std::string_view name = cursor_.name("=", " = ");
    if (name.empty()) {
      return;
    }
    lines_.mentionName(name, Role::Case);
    cursor_.skip(name);
    definition_->hasOddCases |= flawOf(name) != Flaw::None;
    // A string value is printed with no escapes too. Only a repair writes any, and those are octal.
    if (takeToken('=') && cursor_.rest().starts_with('"')) {
      const std::string_view token = cursor_.spelling();
      const bool isSound =
          cursor_.kind() == TK_STRINGLITERAL && cursor_.isFollowedBy(token, "\r\n") &&
          (token.find('\\') == kNone || literalFor(unescape(token).value_or("")) == token);
      const std::size_t end =
          isSound ? kNone : cursor_.rest().substr(0, 64 * kLongestName).find("\"\n", 1);
      if (end != kNone) {
        takeRawString(cursor_.rest().substr(0, end + 1), Role::Constant);
      }
    }
  }

  // The importer would misread an attribute with a reserved name, such as __parameters__.
  void declaration(std::string_view name, bool isReserved) {
    const std::size_t start = cursor_.range().start;
    const bool isConstant = cursor_.after(name).starts_with(" : Final[");
    if (base_ == "NamedTuple" || isConstant) {
      lines_.mentionName(name, isConstant ? Role::Constant : Role::Field);
    }
    cursor_.skip(name);
    const std::size_t end = cursor_.range().end;
    if (base_ != "NamedTuple" && !isConstant && takeToken(':') &&
        (isReserved || flawOf(name) != Flaw::None)) {
      outline_.mentions.push_back(
          {Form::Declaration, Role::Attribute, {start, end}, std::string(name)});
      addAttribute(name);
    }
  }

  // The cursor is at its type.
  void addAttribute(std::string_view name) {
    if (flawOf(name) != Flaw::None) {
      const auto kind = kinds_.find(name);
      outline_.oddAttributes.push_back(
          {std::string(name),
           std::string(cursor_.word() == "__torch__" ? lines_.pathAtCursor() : ""),
           kind == kinds_.end() ? "attribute" : kind->second});
    }
  }

  std::size_t size_;
  CodeCursor cursor_;
  const NameHints& hints_;
  Outline outline_;
  LineReader lines_;
  Definition outside_;  // Takes what is in no class or function.
  Definition* definition_ = &outside_;

  // Of the class being read.
  std::optional<std::string_view> base_;
  std::size_t memberIndentation_ = 0;
  std::map<std::string, std::string_view, std::less<>> kinds_;
};

}  // namespace

Outline readOutline(std::string_view text, const NameHints& hints) {
  return OutlineReader(text, hints).readCode();
}

Outline readTypeOutline(std::string_view text, const NameHints& hints) {
  return OutlineReader(text, hints).readType();
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
