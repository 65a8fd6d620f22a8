#include "line_reader.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "names.h"
#include "syntax/literals.h"
#include "words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Form = Mention::Form;
constexpr std::size_t kNone = std::string_view::npos;

bool isDigit(char byte) {
  return byte >= '0' && byte <= '9';
}

// The name after the dot that `text` starts with, or nothing.
std::string_view attributeAfterDot(std::string_view text) {
  return leadingWord(text.substr(text.starts_with('.') ? 1 : text.size()));
}

// The cursor is at a comma.
bool groupsDigits(const CodeCursor& cursor) {
  const std::string_view lead = cursor.before(cursor.rest());
  const std::string_view group = cursor.rest().substr(1, 4);
  return std::find_if_not(group.begin(), group.end(), isDigit) - group.begin() == 3 &&
         !lead.empty() && isDigit(lead.back());
}

}  // namespace

bool LineReader::read(Context context, std::size_t indentation, Definition& definition) {
  definition_ = &definition;
  indentation_ = indentation;
  frames_.assign(1, {Opener::Other, context == Context::Type, context == Context::Type});
  previous_ = Previous::Start;
  nextOpener_ = context == Context::Signature ? Opener::Signature : Opener::Other;
  takesTargets_ = context == Context::Statement;
  locals_.startLine(indentation);
  while (!cursor_.isAtLineEnd()) {
    if (outline_.mentions.size() > kMostMentions || !step()) {
      return false;
    }
  }
  return true;
}

bool LineReader::step() {
  const std::string_view word = cursor_.kind() == TK_NUMBER ? "" : cursor_.word();
  const bool isInType = frames_.back().isInType;
  if (previous_ == Previous::Dot && !word.empty()) {
    attributeAccess(word);
  } else if (word == "__torch__") {
    path();
  } else if (const auto [odd, role] = locals_.matchOdd(isInType ? "" : cursor_.rest());
             !odd.empty()) {
    const std::string_view name = cursor_.rest().substr(0, odd.size());
    mentionName(name, role);
    takeOperand(name, isTarget(name) ? Previous::Target : Previous::Operand);
  } else if (!word.empty() && (flawOf(word) != Flaw::Keyword || cursor_.kind() == TK_ELLIPSIS ||
                               cursor_.kind() == TK_NONE_TYPE)) {
    variable(word);
  } else if (cursor_.kind() == TK_STRINGLITERAL) {
    frames_.back().operand = cursor_.range().start;
    takeLiteral(frames_.back().opener == Opener::GetAttr ? Role::Attribute : Role::Constant);
    previous_ = Previous::Operand;
  } else if (cursor_.kind() == kNoToken) {
    return false;
  } else {
    punctuation();
  }
  return true;
}

// Also keywords and numbers.
void LineReader::punctuation() {
  const int kind = cursor_.kind();
  if (kind == '(' || kind == '[' || kind == '{') {
    return open();
  }
  Frame& frame = frames_.back();
  const bool isOutermost = frames_.size() == 1;
  const Previous before = std::exchange(previous_, Previous::Other);
  takesTargets_ &= !isOutermost || kind == ',';
  if ((kind == ')' || kind == ']' || kind == '}') && !isOutermost) {
    frames_.pop_back();
    cursor_.isInBrackets = frames_.size() > 1;
    previous_ = Previous::Operand;
  } else if (kind == '.') {
    previous_ = Previous::Dot;
    dot_ = cursor_.range().start;
  } else if (kind == ',') {
    if (groupsDigits(cursor_)) {
      outline_.mentions.push_back({Form::GroupSeparator, Role::Constant, cursor_.range(), {}});
    }
    frame.isInType = frame.isAllType || frame.opener == Opener::TypeSecond;
  } else if (kind == ':' || kind == '=' || kind == TK_ARROW) {
    const bool isAnnotation = frame.opener == Opener::Signature || before == Previous::Target;
    frame.isInType |= kind == TK_ARROW || (kind == ':' && isAnnotation);
    frame.isInType &= kind != '=' || frame.isAllType;
    frame.isInnerType |= kind == '=' && frame.isAllType;
  } else if (isOutermost && (kind == TK_FOR || kind == TK_AS)) {
    takesTargets_ = true;
  } else if (kind == TK_IF || kind == TK_WHILE) {
    locals_.callBuiltin("bool");  // The compiler passes each condition to it.
  }
  cursor_.advance();
  if (kind == ',' && frames_.back().opener == Opener::Signature) {
    parameter();
  }
}

void LineReader::open() {
  Frame& outer = frames_.back();
  if (previous_ != Previous::Operand) {
    outer.operand = cursor_.range().start;
  }
  const Opener opener = std::exchange(nextOpener_, Opener::Other);
  frames_.push_back({opener, outer.isInType, outer.isInType || opener == Opener::TypeFirst,
                     outer.isInType && (outer.isInnerType || cursor_.kind() == '[')});
  previous_ = Previous::Other;
  cursor_.isInBrackets = true;
  cursor_.advance();
  if (opener == Opener::Signature) {
    parameter();
  }
}

void LineReader::parameter() {
  const std::string_view name = cursor_.name(":,=)", ": ");
  // The uses of a name that is a number, or that opens with punctuation, cannot be told apart.
  if (!leadingWord(name).empty() && (cursor_.kind() != TK_NUMBER || cursor_.spelling() != name)) {
    define(name, Role::Argument);
  }
}

void LineReader::define(std::string_view name, Role role) {
  if (Locals::isBuiltin(name)) {
    locals_.defineBuiltin(name, indentation_);
    locals_.useAsVariable(name, cursor_.rangeOf(name), role);
  } else if (flawOf(name) != Flaw::None) {
    locals_.defineOdd(name, role);
    mentionName(name, role);
  }
  takeOperand(name, Previous::Target);
}

bool LineReader::isTarget(std::string_view name) const {
  const std::string_view next = cursor_.after(name);
  return takesTargets_ && frames_.size() == 1 &&
         (cursor_.isFollowedBy(name, ",:") || next.starts_with(" = ") || next.starts_with(" in "));
}

void LineReader::variable(std::string_view name) {
  const std::string_view next = cursor_.after(name);
  const std::string_view member = attributeAfterDot(next);
  const bool isCalled = next.starts_with('(');
  definition_->hasUntypedValues |= name == "Any" || name == "CONSTANTS";
  if (frames_.back().isInType) {
    return takeOperand(name);
  }
  if (isTarget(name)) {
    return define(name, Role::Variable);
  }
  if (flawOf(name) == Flaw::NotAscii) {
    mentionName(name, Role::Variable);
  } else if (name == "ops" && !member.empty()) {
    definition_->operators.insert(concat(member, "::", attributeAfterDot(cursor_.after(member))));
  } else if (isCalled ||
             (name == "torch" && member != "tolist" && cursor_.after(member).starts_with('('))) {
    locals_.callBuiltin(name);
  } else if (!next.starts_with('=')) {  // That would be an operator's keyword argument.
    locals_.useAsVariable(name, cursor_.rangeOf(name), Role::Variable);
  }
  if (isCalled) {
    definition_->formatsValues |= name == "str" || name == "print";
    const bool takesType =
        name == "annotate" || name == "uninitialized" || name == "unchecked_cast";
    nextOpener_ = takesType              ? Opener::TypeFirst
                  : name == "isinstance" ? Opener::TypeSecond
                  : name == "getattr"    ? Opener::GetAttr
                                         : Opener::Other;
  }
  takeOperand(name);
}

void LineReader::attributeAccess(std::string_view name) {
  const bool followsParenthesis = cursor_.before(name).ends_with(").");
  // The printer writes no infix operator, so `(a).my-step(` is one method.
  const std::string_view window = cursor_.rest().substr(0, followsParenthesis ? kLongestName : 0);
  if (const std::size_t end = window.find_first_of("()[]{},:. \n");
      end != kNone && window[end] == '(') {
    name = window.substr(0, end);
  }
  const std::string_view next = cursor_.after(name);
  const Range range = cursor_.rangeOf(name);
  outline_.readsCaseNames |= name == "name" && followsParenthesis;
  definition_->formatsValues |= name == "format" || name == "percentFormat";
  if (next.starts_with('(')) {
    mentionName(name, Role::Function);
  } else if (flawOf(name) != Flaw::None) {
    const bool isWrite = frames_.size() == 1 && next.starts_with(" = ");
    outline_.mentions.push_back({isWrite ? Form::Write : Form::Read,
                                 Role::Attribute,
                                 {isWrite ? range.start : dot_, range.end},
                                 std::string(name),
                                 frames_.back().operand});
  }
  previous_ = Previous::Operand;
  cursor_.skip(name);
}

std::string_view LineReader::pathAtCursor() const {
  // A longer path is read in parts, so reading all of it each time would be quadratic.
  const std::string_view rest = cursor_.rest().substr(0, 2 * kLongestName);
  const auto endOfWords = [&](std::size_t end) {
    for (std::string_view part; !(part = attributeAfterDot(rest.substr(end))).empty();) {
      end += 1 + part.size();
    }
    return end;
  };
  if (const std::string_view odd = longestNameAt(rest, hints_.oddClasses, hints_.oddClassSizes);
      !odd.empty()) {
    return rest.substr(0, endOfWords(odd.size()));
  }
  const std::size_t plainEnd = endOfWords(leadingWord(rest).size());
  if (hints_.hasOddModules || cursor_.isFollowedBy(rest.substr(0, plainEnd), "./")) {
    const std::string_view window = rest.substr(0, kLongestName);
    const std::string_view line = window.substr(0, window.find('\n'));
    const std::size_t dot = hints_.modules.longestAt(line.substr(0, line.rfind('.')));
    if (dot >= plainEnd) {
      return rest.substr(0, endOfWords(dot));
    }
  }
  return rest.substr(0, plainEnd);
}

void LineReader::path() {
  const std::string_view whole = pathAtCursor();
  definition_->references.emplace(whole);
  std::optional<Form> form;
  for (const std::string_view part : partsOf(whole)) {
    if (flawOf(part) == Flaw::None) {
      continue;
    }
    // PyTorch looks up a whole type by its text, so a path such as `a-b.C` only has to parse.
    if (const Frame& frame = frames_.back(); !form) {
      form = frame.isInType && !frame.isInnerType && isOneExpression(whole) ? Form::PathPart
                                                                            : Form::Name;
    }
    const auto start = static_cast<std::size_t>(part.begin() - whole.begin());
    const Role role =
        part.end() != whole.end() && hints_.modules.contains(whole.substr(0, start + part.size()))
            ? Role::Module
        : hints_.modules.contains(whole.substr(0, start - 1)) ? Role::Global
        : part.end() == whole.end()                           ? Role::Case
                                                              : Role::Module;
    outline_.mentions.push_back({*form, role, cursor_.rangeOf(part), std::string(part)});
  }
  takeOperand(whole);
}

void LineReader::takeOperand(std::string_view text, Previous as) {
  frames_.back().operand = cursor_.range().start;
  previous_ = as;
  cursor_.skip(text);
}

void LineReader::mentionName(std::string_view name, Role role) {
  if (flawOf(name) != Flaw::None) {
    outline_.mentions.push_back({Form::Name, role, cursor_.rangeOf(name), std::string(name)});
  }
}

std::string LineReader::takeLiteral(Role role) {
  const std::optional<std::string> value = unescape(cursor_.spelling());
  if (value && findRefusedEscape(cursor_.spelling()) != kNone) {
    outline_.mentions.push_back({Form::BadEscapes, role, cursor_.range(), *value});
  } else if (value && role == Role::Attribute && flawOf(*value) != Flaw::None) {
    outline_.mentions.push_back({Form::QuotedAttribute, role, cursor_.range(), *value});
  }
  cursor_.advance();
  return value.value_or("");
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
