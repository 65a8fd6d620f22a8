// Which symbols get a new name, and what it is.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <tslex/core/compiler.h>
#include <tslex/model.h>
#include "model/program/program.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// The next step that ends most refusals.
inline constexpr std::string_view kRenameInPython =
    "; rename it in Python and export the model again";

using NewNames = std::unordered_map<const Symbol*, std::string>;

class Renamings {
 public:
  // Throws Refusal where a new name would change what the model does, or a chosen one is unfit.
  Renamings(const Program& program, const model::FixOptions& options);

  // In the order of their first occurrences.
  const std::vector<const Symbol*>& symbols() const { return symbols_; }
  bool isRenamed(const Symbol& symbol) const { return newNames_.contains(&symbol); }
  std::string_view nameOf(const Symbol& symbol) const;

  std::vector<model::Renaming> summary() const;

 private:
  void add(const Symbol& symbol);
  void addRelatives(const Program& program);

  std::vector<const Symbol*> symbols_;
  NewNames newNames_;
};

// hazards.cpp
void refuseHazards(const Program& program, const Renamings& renamings);

// new_names.cpp: one new name for each old one, chosen by the user or like nothing in the model.
NewNames chooseNames(const Program& program, const std::vector<const Symbol*>& symbols,
                     const model::FixOptions& options);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
