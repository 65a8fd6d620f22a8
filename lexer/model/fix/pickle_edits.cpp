// Makes the pickles agree with the repaired code.
#include <map>
#include <utility>
#include <vector>

#include "model/archive/pickle.h"
#include "model/program/names.h"
#include "model/words.h"
#include "repair.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Use = Pickle::String::Use;

class PickleEditor {
 public:
  PickleEditor(std::string_view bytes, const Program& program, const Renamings& renamings,
               const CodeEditor& editor)
      : pickle_(bytes), program_(program), renamings_(renamings), editor_(editor) {}

  Edits run() && {
    if (pickle_.damage.empty()) {
      editGlobals();
      editStrings();
    }
    return std::move(edits_);
  }

 private:
  void editGlobals() {
    for (std::size_t index = 0; index < pickle_.globalCount(); ++index) {
      const auto [range, path, name] = pickle_.global(index);
      const auto found = program_.pickledClasses.find(concat(path, '.', name));
      if (found == program_.pickledClasses.end()) {
        keyedByName_.push_back(nullptr);
        continue;
      }
      const Module& module = *found->second;
      const Definition* const type = module.paths[0].reference->definition;
      keyedByName_.push_back(type != nullptr && !type->hasOwnState() ? type : nullptr);
      if (Edits edits = editor_.editsFor(module); !edits.empty()) {
        const std::string text = edits.applyTo(module.text());
        const std::size_t dot = text.rfind('.');
        edits_.replace(range, globalOpcode(text.substr(0, dot), text.substr(dot + 1)));
      }
    }
  }

  // Empty if it stays as it is.
  std::string_view newTextOf(const Pickle::String& string) {
    if (string.use == Use::Attribute && keyedByName_[string.owner] != nullptr) {
      const Symbol* const attribute = string.text.size() > kLongestName
                                          ? nullptr
                                          : keyedByName_[string.owner]->members.find(string.text);
      return attribute != nullptr && renamings_.isRenamed(*attribute)
                 ? renamings_.nameOf(*attribute)
                 : "";
    }
    if (string.use != Use::Type) {
      return {};
    }
    const auto [entry, isNew] = newTypes_.try_emplace(string.origin);
    if (const auto found =
            isNew ? program_.pickledTypes.find(string.text) : program_.pickledTypes.end();
        found != program_.pickledTypes.end()) {
      Edits edits = editor_.editsFor(*found->second);
      entry->second = edits.empty() ? "" : edits.applyTo(string.text);
    }
    return entry->second;
  }

  // One string in the memo can serve as a key here and as a value there. Each use that is to
  // differ from the first gets a string of its own.
  void editStrings() {
    for (std::size_t index = 0; index < pickle_.stringCount(); ++index) {
      const Pickle::String string = pickle_.string(index);
      const std::string_view wanted = newTextOf(string);
      const std::string_view stored =
          index == string.origin ? "" : newTextOf(pickle_.string(string.origin));
      // A long type can come from the memo many times, so its bytes are not compared.
      if (wanted.data() != stored.data() && wanted != stored) {
        edits_.replace(string.range, stringOpcode(wanted.empty() ? string.text : wanted));
      }
    }
  }

  const Pickle pickle_;
  const Program& program_;
  const Renamings& renamings_;
  const CodeEditor& editor_;
  Edits edits_;
  std::vector<const Definition*> keyedByName_;     // For each global, its class, or null.
  std::map<std::uint32_t, std::string> newTypes_;  // By the string's origin.
};

}  // namespace

Edits editsForPickle(std::string_view bytes, const Program& program, const Renamings& renamings,
                     const CodeEditor& editor) {
  return PickleEditor(bytes, program, renamings, editor).run();
}

std::optional<Edits> editsForSourceRanges(std::string_view bytes, const Edits& ofCode) {
  const Pickle pickle(bytes);
  if (!pickle.damage.empty()) {
    return std::nullopt;
  }
  Edits edits;
  std::vector<bool> isEdited(bytes.size());
  for (const auto& [range, offset] : pickle.offsets) {
    if (!isEdited[range.start]) {
      isEdited[range.start] = true;
      const std::size_t moved = ofCode.moved(static_cast<std::size_t>(offset));
      edits.replace(range, integerOpcode(static_cast<std::uint32_t>(moved)));
    }
  }
  return edits;
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
