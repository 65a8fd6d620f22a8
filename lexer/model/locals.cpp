#include "locals.h"

#include <algorithm>
#include <iterator>
#include <string>

#include "names.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

void Locals::defineOdd(std::string_view name, Role role) {
  odd_.emplace(name, role);
  oddSizes_.insert(name.size());
}

std::pair<std::string_view, Role> Locals::matchOdd(std::string_view text) const {
  const std::string_view name = longestNameAt(text, odd_, oddSizes_);
  return {name, name.empty() ? Role{} : odd_.at(name)};
}

bool Locals::isBuiltin(std::string_view name) {
  constexpr std::string_view kBuiltins[] = {"annotate", "awaitable",  "bool",  "float",
                                            "int",      "isinstance", "print", "range",
                                            "sorted",   "str",        "torch"};
  return std::find(std::begin(kBuiltins), std::end(kBuiltins), name) != std::end(kBuiltins);
}

void Locals::defineBuiltin(std::string_view name, std::size_t indentation) {
  Shadow& shadow = shadows_[name];
  // The printer assigns a name twice only where it outlives its block, as a result of `if` does.
  shadow.indentation = ++shadow.definitions == 1 ? indentation : 0;
  shadow.isPending = true;
}

void Locals::useAsVariable(std::string_view name, Range range, Role role) {
  if (const auto found = shadows_.find(name); found != shadows_.end()) {
    std::vector<Mention>& uses = found->second.uses;
    uses.push_back({Mention::Form::ShadowingName, uses.empty() ? role : uses[0].role, range,
                    std::string(name)});
  }
}

void Locals::callBuiltin(std::string_view name) {
  if (const auto found = shadows_.find(name); found != shadows_.end()) {
    found->second.hidesACall |= found->second.isLive;
  }
}

void Locals::startLine(std::size_t indentation) {
  for (auto& [name, shadow] : shadows_) {
    shadow.isLive = (shadow.isLive || shadow.isPending) && indentation >= shadow.indentation;
    shadow.isPending = false;
  }
}

void Locals::finish(std::vector<Mention>& mentions) {
  for (const auto& [name, shadow] : shadows_) {
    if (shadow.hidesACall) {
      mentions.insert(mentions.end(), shadow.uses.begin(), shadow.uses.end());
    }
  }
  *this = {};
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
