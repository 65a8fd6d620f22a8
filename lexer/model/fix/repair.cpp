#include "repair.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "model/program/names.h"
#include "model/words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

class Repairer {
 public:
  Repairer(const Program& program, const model::FixOptions& options, SourceRanges ranges)
      : program_(program),
        renamings_(program, options),
        editor_(program, renamings_),
        ranges_(ranges),
        result_{program.archive, {false, renamings_.summary()}} {}

  Repaired run() && {
    const std::unordered_map<const Module*, std::string> paths = newPaths();
    for (const Module& module : program_.modules) {
      if (module.kind == Module::Kind::Code) {
        const auto path = paths.find(&module);
        repairCode(module, path == paths.end() ? "" : path->second);
      }
    }
    if (!renamings_.symbols().empty()) {
      repairPickle("traced_inputs.pkl");
      for (const auto* list : {&program_.layout.data, &program_.layout.constants}) {
        for (const PicklePath& where : *list) {
          repairPickle(where.path);
        }
      }
    }
    return std::move(result_);
  }

 private:
  // Below the root folder, for each module that is referred to. Empty if it keeps its path.
  std::unordered_map<const Module*, std::string> newPaths() const {
    std::unordered_map<std::string_view, std::string_view> newParts;
    for (const Symbol* const symbol : renamings_.symbols()) {
      if (symbol->role == Role::PythonModule) {
        newParts.emplace(symbol->name, renamings_.nameOf(*symbol));
      }
    }
    std::unordered_map<const Module*, std::string> paths;
    for (const Reference& reference : program_.references) {
      if (reference.definition == nullptr || newParts.empty()) {
        continue;
      }
      std::string path = program_.layout.code;
      bool isMoved = false;
      forEachPart(reference.path.substr(0, reference.moduleSize), [&](std::string_view part,
                                                                      std::size_t offset) {
        const auto found = newParts.find(part);
        isMoved |= found != newParts.end();
        path += concat(offset > 0 ? "/" : "", found != newParts.end() ? found->second : part);
      });
      path += ".py";
      path.resize(isMoved ? path.size() : 0);
      const Module* const module = reference.definition->module;
      if (paths.try_emplace(module, path).first->second != path) {
        throw model::Refusal(concat("several modules share the member ",
                                    shown(module->member->name),
                                    "; rename one in Python and export the model again"));
      }
    }
    return paths;
  }

  void markChanged(const Member& member) {
    if (member.hasDifferentCopy) {
      throw model::Refusal(concat("two members are called ", shown(member.name),
                                  ", and it is not certain which one PyTorch reads; remove one"));
    }
    result_.summary.isChanged = true;
  }

  void replace(const Member& member, Edits& edits, std::string_view original) {
    if (!edits.empty()) {
      markChanged(member);
      result_.archive.replace(member, edits.applyTo(original));
    }
  }

  void repairCode(const Module& module, const std::string& newPath) {
    const Member& member = *module.member;
    const Member* debug =
        program_.archive.find(member.name.substr(program_.archive.root().size()) + ".debug_pkl");
    Edits edits = editor_.editsFor(module);
    replace(member, edits, module.text());
    if (debug != nullptr && !edits.empty() && ranges_ == SourceRanges::Moved &&
        !moveSourceRanges(*debug, edits)) {
      result_.archive.remove(*std::exchange(debug, nullptr));
    }
    if (newPath.empty()) {
      return;
    }
    if (result_.archive.find(newPath) != nullptr) {
      throw model::Refusal(concat("it has ", shown(newPath), " already; choose another name"));
    }
    markChanged(member);
    result_.archive.rename(member, newPath);
    if (debug != nullptr) {
      result_.archive.rename(*debug, newPath + ".debug_pkl");
    }
  }

  // Null if the member is missing, too large or damaged.
  std::shared_ptr<const std::string> readOptional(const Member* member) const {
    return member != nullptr && member->size <= kLargestTotal ? program_.archive.read(*member).bytes
                                                              : nullptr;
  }

  bool moveSourceRanges(const Member& debug, const Edits& ofCode) {
    const auto bytes = debug.hasDifferentCopy ? nullptr : readOptional(&debug);
    std::optional<Edits> edits = bytes ? editsForSourceRanges(*bytes, ofCode) : std::nullopt;
    if (edits) {
      replace(debug, *edits, *bytes);
    }
    return edits.has_value();
  }

  void repairPickle(const std::string& path) {
    const Member* const member = program_.archive.find(path);
    if (const auto bytes = readOptional(member)) {
      Edits edits = editsForPickle(*bytes, program_, renamings_, editor_);
      replace(*member, edits, *bytes);
    }
  }

  const Program& program_;
  const Renamings renamings_;
  const CodeEditor editor_;
  SourceRanges ranges_;
  Repaired result_;
};

}  // namespace

Repaired repair(const Program& program, const model::FixOptions& options, SourceRanges ranges) {
  return Repairer(program, options, ranges).run();
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
