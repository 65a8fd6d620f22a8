// The result of a check.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "../core/compiler.h"
#include "../core/fault.h"
#include "../core/place.h"

namespace tslex::TSLEX_RELEASE::model {

// docs/rules.md has an example and a cure for each.
inline constexpr std::string_view kRules[] = {
    // Of any text.
    "byte-order-mark", "last-line", "line-ends", "non-ascii-names", "printed-graph", "recursion",
    "stray-bracket", "two-word-spacing", "type-ignore", "word-boundary",
    // Of scripts and of the code in a model.
    "string-escape", "syntax",
    // Of names and numbers in a model.
    "grouped-digits", "keyword-name", "malformed-name", "module-path", "shadowed-name",
    // Of the archive.
    "compression", "damaged-member", "format-version", "legacy-layout", "missing-class",
    "missing-member", "no-bytecode", "root-folder",
    // Notes.
    "checksum", "duplicate-member", "external-class", "external-operator", "lite-only",
    "not-checked", "repair"};

enum class Severity { Note, Warning, Error };

// Where a finding is in a text, and that line's printable text before the place and from it on.
struct Location {
  std::size_t offset;
  Place place;
  std::string before;
  std::string after;
};

struct Finding {
  Severity severity;
  std::string_view rule;  // Empty for text that does not lex.
  std::string message;    // Printable.
  std::string member;     // Of the archive, as it is spelled there. It may be empty.
  std::optional<Location> location;
};

struct Report {
  // Of each severity. The rest are only counted.
  static constexpr std::size_t kMostFindings = 100;

  std::vector<Finding> findings;
  std::size_t omitted = 0;
  bool isClean = true;  // There are only notes, or nothing.
};

struct Options {
  std::set<std::string, std::less<>> ignoredRules;
  bool isForLiteInterpreter = false;  // The model must then have bytecode.
};

}  // namespace tslex::TSLEX_RELEASE::model
