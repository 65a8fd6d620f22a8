// Follows a model's references as torch.jit.load does, from the pickles to the code that they need.
#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>
#include <tslex/syntax.h>
#include <tslex/tokenize.h>
#include "archive.h"
#include "container.h"
#include "findings.h"
#include "outline.h"
#include "pickle.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// A code member that PyTorch would read. Its text is not kept.
struct CodeUnit {
  std::string path;
  std::map<std::string, Definition, std::less<>> definitions;
  NameSet needed;          // The definitions that PyTorch would compile. It only parses the others.
  bool isWhole = false;    // All its definitions are known.
  bool isSuspect = false;  // It is worth a second reading, to report on it.
};

class Survey {
 public:
  // `jitFindings` takes what concerns torch.jit.load and not the lite interpreter.
  Survey(const Archive& archive, const Layout& layout, Findings& findings, Findings& jitFindings);
  Survey(const Survey&) = delete;

  // The definition that a dotted path leads into, among the code that was read.
  const Definition* definitionOf(std::string_view path) const;

  // What the user calls the attribute: "parameter", "buffer", "submodule" or "attribute".
  std::string_view kindOfAttribute(std::string_view name) const;

  std::string pathOfModule(std::string_view module) const;

  const Archive& archive;
  const Layout& layout;
  NameHints hints;
  std::map<std::string, CodeUnit, std::less<>> units;  // By the module's dotted path.
  // Names with a flaw in the pickles, and a pickle that has each.
  std::map<std::string, std::pair<Role, std::string>, std::less<>> pickledNames;
  NameSet refusedPathParts;   // Module and class names that fail to parse in at least one use.
  NameSet writtenAttributes;  // Those with a flaw.
  bool hasUnreadMember = false;
  bool readsCaseNames = false;
  bool groupsDigits = false;  // A name shows that the printer's locale put commas in numbers.

 private:
  struct Reference {
    std::string path;
    std::string_view from;  // A member's name.
  };

  void readPickleAt(const PicklePath& where, Findings& findings);
  void addGlobal(const Pickle::Global& global, const std::string& member);
  void addPickledName(std::string_view name, Role role, std::string_view member);
  void findFormattedCases();
  void follow(const Reference& reference);
  CodeUnit* load(std::string_view module);
  void summarize(Outline& outline, CodeUnit& unit);
  void noteOnce(std::string_view rule, std::string_view what, const std::string& name);

  Findings& findings_;
  Findings& jitFindings_;
  std::vector<Reference> pending_;
  std::vector<Reference> pickledTypes_;
  NameSet followed_;
  NameSet noted_;
  std::multimap<std::string, OddAttribute, std::less<>> oddAttributes_;
  syntax::Tree tree_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
