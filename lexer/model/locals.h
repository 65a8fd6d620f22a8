// A function's locals whose names are invalid or shadow a builtin.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>
#include "outline.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

class Locals {
 public:
  // A keyword or a malformed name, which only its definition shows to be a variable.
  void defineOdd(std::string_view name, Role role);

  // The longest of those that the text starts with, or an empty name.
  std::pair<std::string_view, Role> matchOdd(std::string_view text) const;

  // Builtins that the printer emits calls to but does not reserve, so a local can shadow them.
  static bool isBuiltin(std::string_view name);

  void defineBuiltin(std::string_view name, std::size_t indentation);
  void useAsVariable(std::string_view name, Range range, Role role);
  void callBuiltin(std::string_view name);

  // A definition takes effect on the next line, and ends with its block.
  void startLine(std::size_t indentation);

  // Adds each use of a variable that hid a builtin from a call, and forgets the function.
  void finish(std::vector<Mention>& mentions);

 private:
  struct Shadow {
    std::vector<Mention> uses;
    std::size_t indentation = 0;
    std::size_t definitions = 0;
    bool isPending = false;
    bool isLive = false;
    bool hidesACall = false;
  };

  std::map<std::string_view, Role> odd_;
  std::set<std::size_t, std::greater<>> oddSizes_;
  std::map<std::string_view, Shadow> shadows_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
