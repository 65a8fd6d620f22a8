// Respells a model so that PyTorch reads what its printer meant.
#pragma once

#include <optional>
#include <string_view>
#include <unordered_map>

#include <tslex/core/compiler.h>
#include <tslex/model.h>
#include "edits.h"
#include "model/program/program.h"
#include "renamings.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

struct Repaired {
  Archive archive;  // Changed only in memory.
  model::Repair summary;
};

// Whether the .debug_pkl members follow the edits. A trial that is never written can do without.
enum class SourceRanges { Moved, Stale };

// Throws Refusal where the result might not do what the module did before it was saved.
Repaired repair(const Program& program, const model::FixOptions& options, SourceRanges ranges);

// code_edits.cpp
class CodeEditor {
 public:
  CodeEditor(const Program& program, const Renamings& renamings);

  Edits editsFor(const Module& module) const;

 private:
  void edit(const Occurrence& occurrence, std::string_view text, Edits& edits) const;
  void edit(const Misprint& misprint, std::string_view text, Edits& edits) const;

  const Program& program_;
  const Renamings& renamings_;
  // The calls that pass by position what is keyword-only again.
  std::unordered_multimap<const Module*, const Call*> calls_;
};

// pickle_edits.cpp
Edits editsForPickle(std::string_view bytes, const Program& program, const Renamings& renamings,
                     const CodeEditor& editor);
// nullopt if the pickle is damaged.
std::optional<Edits> editsForSourceRanges(std::string_view bytes, const Edits& ofCode);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
