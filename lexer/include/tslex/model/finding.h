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
#include "rules.h"

namespace tslex::TSLEX_RELEASE::model {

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
  // Of each severity, besides a note on the whole model such as `repair`. The rest are only
  // counted.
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
