// What a code member defines and refers to, and where its names are misspelled.
//
// PyTorch's printer writes names without asking whether they lex as one identifier. So this reads
// tokens, and at each place where the printer puts a name, the name that it must have meant.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>
#include "edits.h"
#include "module_set.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

using NameSet = std::set<std::string, std::less<>>;

// A longer name is not recognized, and so not repaired.
inline constexpr std::size_t kLongestName = 1024;
inline constexpr std::size_t kMostMentions = 1'000'000;

enum class Role {
  Module,
  Global,
  Class,
  Function,
  Argument,
  Variable,
  Attribute,
  Field,
  Case,
  Constant
};

constexpr std::string_view nounFor(Role role) {
  constexpr std::string_view kNouns[] = {
      "Python module", "class or function", "class", "function",    "argument",
      "variable",      "attribute",         "field", "enum member", "constant"};
  return kNouns[static_cast<std::size_t>(role)];
}

// A place that a repair may have to edit.
struct Mention {
  enum class Form {
    Name,           // `range` is the name.
    ShadowingName,  // A variable that hides a builtin which the code then calls.
    Declaration,    // `name :` in a class.
    Read,           // `.name`, after an operand that starts at `operand`.
    Write,          // `name`, in `object.name = value`.
    RawString,      // A literal that was printed with no escapes.
    BadEscapes,     // A literal with an escape that only the printer knows.
    // These are no fault by themselves.
    PathPart,         // A flawed part of a path that PyTorch reads all the same.
    QuotedAttribute,  // A sound literal that names an attribute.
    GroupSeparator,   // The comma in `1,024`.
  };

  Form form;
  Role role;  // Of a literal: Attribute if it names one, else Constant.
  Range range;
  std::string name;  // Of a literal, its value.
  std::size_t operand = 0;

  bool isFault() const { return form < Form::PathPart; }
};

struct Definition {
  Range range;
  bool isModule = false;
  bool hasSetState = false;
  bool hasOddCases = false;    // It is an enum, and a member's name has a flaw.
  bool formatsValues = false;  // It calls str, print or format, which show an enum member's name.
  bool hasUntypedValues = false;  // It names Any or CONSTANTS, which can hold any enum.
  NameSet references;             // Dotted paths.
  NameSet operators;              // Such as torchvision::nms.
};

// An attribute whose name is a keyword or not an ASCII identifier.
struct OddAttribute {
  std::string name;
  std::string type;       // If that is one dotted path.
  std::string_view kind;  // "parameter", "buffer" or "attribute".
};

struct Outline {
  std::map<std::string, Definition, std::less<>> definitions;
  std::vector<OddAttribute> oddAttributes;
  std::vector<Mention> mentions;
  bool readsCaseNames = false;  // It asks an enum for `.name`.
  bool isWhole = true;          // The text was read to its end.
};

// What the rest of the archive says about the names in a member.
struct NameHints {
  ModuleSet modules;
  bool hasOddModules = false;
  NameSet oddClasses;  // The paths in the pickles whose last part is malformed.
  std::set<std::size_t, std::greater<>> oddClassSizes;
  NameSet rawAttributes;  // Those in the pickles that hold a quote, a backslash or a line end.
};

Outline readOutline(std::string_view text, const NameHints& hints);

// The same for a type in a pickle. Its references belong to a definition with an empty name.
Outline readTypeOutline(std::string_view text, const NameHints& hints);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
