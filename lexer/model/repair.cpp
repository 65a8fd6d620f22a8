#include "repair.h"

#include <algorithm>

#include "names.h"
#include "syntax/literals.h"
#include "words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Form = Mention::Form;
using Use = Pickle::String::Use;

class Repairer {
 public:
  explicit Repairer(const Survey& survey) : survey_(survey), result_{survey.archive, {}} {}

  Repaired run() && {
    refuseWritesToState();
    std::vector<std::string> pickles = {"traced_inputs.pkl"};
    for (const auto* list : {&survey_.layout.data, &survey_.layout.constants}) {
      for (const PicklePath& where : *list) {
        pickles.push_back(where.path);
      }
    }
    collectTakenNames();
    for (const auto& [module, unit] : survey_.units) {
      repairCode(module, *survey_.archive.find(unit.path));
    }
    for (const std::string& path : pickles) {
      repairPickle(path);
    }
    return std::move(result_);
  }

 private:
  // TorchScript has getattr and no setattr, so an attribute that is assigned needs a new name.
  void refuseWritesToState() const {
    for (const std::string& name : survey_.writtenAttributes) {
      if (const std::string_view kind = survey_.kindOfAttribute(name); kind != "attribute") {
        throw model::Refusal(concat("the code assigns to an attribute ", shown(name),
                                    ", which needs a new name for that, but a ", kind,
                                    " has that name and must keep its key in the state_dict"));
      }
    }
  }

  void collectTakenNames() {
    for (const Member& member : survey_.archive.members()) {
      names_.avoidWordsIn(member.name);
    }
    for (const auto& [module, unit] : survey_.units) {
      names_.avoidWordsIn(survey_.archive.read(*survey_.archive.find(unit.path)).bytes);
    }
  }

  const std::string& renamed(std::string_view name, Role role) {
    const std::string& replacement = names_.replacementFor(name);
    if (announced_.emplace(name).second) {
      result_.summary.renamings.push_back(
          {std::string(nounFor(role)), std::string(name), replacement});
    }
    return replacement;
  }

  std::string respelled(std::string_view name, Role role) {
    const Flaw flaw = flawOf(name);
    const bool stays =
        flaw == Flaw::None || (flaw == Flaw::Malformed && !survey_.refusedPathParts.contains(name));
    return stays ? std::string(name) : renamed(name, role);
  }

  std::string respelledModule(std::string_view module) {
    std::string path;
    for (const std::string_view part : partsOf(module)) {
      path += concat(path.empty() ? "" : ".", respelled(part, Role::Module));
    }
    return path;
  }

  bool isWritten(std::string_view attribute) const {
    return survey_.writtenAttributes.contains(attribute);
  }

  void edit(const Mention& mention, Edits& edits) {
    const bool isRenamed = mention.role == Role::Attribute && isWritten(mention.name);
    const std::string& name = isRenamed ? renamed(mention.name, mention.role) : mention.name;
    switch (mention.form) {
      case Form::Name:
      case Form::ShadowingName:
      case Form::Write:
        refuseUnsafeName(mention);
        return edits.replace(mention.range, renamed(mention.name, mention.role));
      case Form::PathPart:
        return survey_.refusedPathParts.contains(name)
                   ? edits.replace(mention.range, renamed(name, mention.role))
                   : void();
      case Form::Declaration:
        return edits.replace(mention.range, concat("__annotations__[", literalFor(name), "] ="));
      case Form::Read:
        edits.replace({mention.operand, mention.operand}, "getattr(");
        return edits.replace(mention.range, concat(", ", literalFor(name), ')'));
      case Form::GroupSeparator:
        return survey_.groupsDigits ? edits.replace(mention.range, "") : void();
      default:
        return isRenamed || mention.isFault() ? edits.replace(mention.range, literalFor(name))
                                              : void();
    }
  }

  void refuseUnsafeName(const Mention& mention) const {
    if (const std::string_view separator = digitSeparatorIn(mention.name);
        mention.role == Role::Argument && !separator.empty() && separator != ",") {
      throw model::Refusal(concat(shown(mention.name),
                                  " shows that it was saved under a locale that ",
                                  "groups digits, so its numbers cannot be read for certain"));
    }
    if (survey_.readsCaseNames && mention.role == Role::Case) {
      throw model::Refusal(concat("the code can read the names of enum members, so renaming ",
                                  shown(mention.name), " could change its results"));
    }
  }

  Edits editsFor(const Outline& outline) {
    if (outline.mentions.size() > kMostMentions) {
      throw model::Refusal(concat("one member has more than ", kMostMentions, " places to edit"));
    }
    Edits edits;
    for (const Mention& mention : outline.mentions) {
      edit(mention, edits);
    }
    return edits;
  }

  void markChanged(const Member& member) {
    if (member.hasDifferentCopy) {
      throw model::Refusal(concat("two members are called ", shown(member.name),
                                  ", and it is not certain which one PyTorch reads"));
    }
    result_.summary.isChanged = true;
  }

  void replace(const Member& member, std::string content) {
    markChanged(member);
    result_.archive.replace(member, std::move(content));
  }

  void repairCode(const std::string& module, const Member& member) {
    const std::string text = survey_.archive.read(member).bytes;
    Edits edits = editsFor(readOutline(text, survey_.hints));
    const std::string oldPath = survey_.pathOfModule(module);
    const std::string newPath = survey_.pathOfModule(respelledModule(module));
    const Member* debug = survey_.archive.find(oldPath + ".debug_pkl");
    if (!visitedMembers_.insert(member.index).second && (!edits.empty() || newPath != oldPath)) {
      throw model::Refusal(concat("several modules share the member ", shown(member.name)));
    }
    if (!edits.empty()) {
      replace(member, edits.applyTo(text));
      if (debug != nullptr && !moveSourceRanges(*debug, edits)) {
        result_.archive.remove(*std::exchange(debug, nullptr));
      }
    }
    if (newPath != oldPath) {
      markChanged(member);
      result_.archive.rename(member, newPath);
      if (debug != nullptr) {
        result_.archive.rename(*debug, newPath + ".debug_pkl");
      }
    }
  }

  // nullopt if the member is missing, too large or damaged.
  std::optional<std::string> readOptional(const Member* member) const {
    if (member == nullptr || member->size > kLargestTotal) {
      return std::nullopt;
    }
    Content content = survey_.archive.read(*member);
    return content.damage.empty() ? std::optional(std::move(content.bytes)) : std::nullopt;
  }

  bool moveSourceRanges(const Member& debug, const Edits& codeEdits) {
    const std::optional<std::string> bytes = readOptional(&debug);
    const Pickle pickle = readPickle(bytes.value_or(""));
    if (!pickle.damage.empty() || debug.hasDifferentCopy) {
      return false;
    }
    Edits edits;
    std::set<std::size_t> done;
    for (const auto& [range, offset] : pickle.offsets) {
      if (done.insert(range.start).second) {
        const std::size_t moved = codeEdits.moved(static_cast<std::size_t>(offset));
        edits.replace(range, integerOpcode(static_cast<std::uint32_t>(moved)));
      }
    }
    replace(debug, edits.applyTo(*bytes));
    return true;
  }

  void repairPickle(const std::string& path) {
    const Member* const member = survey_.archive.find(path);
    const std::string bytes = readOptional(member).value_or("");
    const Pickle pickle = readPickle(bytes);
    Edits edits;
    std::vector<bool> hasOwnState;  // With __setstate__, the keys are not attribute names.
    for (const auto& [range, module, name] : pickle.globals) {
      const Definition* const type = survey_.definitionOf(concat(module, '.', name));
      hasOwnState.push_back(type == nullptr || type->hasSetState);
      if (type != nullptr) {
        std::string opcode = globalOpcode(respelledModule(module), respelled(name, Role::Class));
        if (opcode != globalOpcode(module, name)) {
          edits.replace(range, std::move(opcode));
        }
      }
    }
    repairStrings(pickle, hasOwnState, edits);
    if (!edits.empty() && pickle.damage.empty()) {
      replace(*member, edits.applyTo(bytes));
    }
  }

  // One string in the memo can serve as a key here and as a value there. Each use that is to
  // differ from the first gets a string of its own.
  void repairStrings(const Pickle& pickle, const std::vector<bool>& hasOwnState, Edits& edits) {
    std::map<std::pair<std::uint32_t, Use>, std::string> newTexts;  // Empty for no change.
    const auto newTextOf = [&](const Pickle::String& string) -> const std::string& {
      const Use use =
          string.use == Use::Attribute && hasOwnState[string.owner] ? Use::Other : string.use;
      const auto [entry, isNew] =
          newTexts.try_emplace({use == Use::Other ? 0 : string.origin, use});
      if (isNew && use == Use::Attribute && isWritten(string.text)) {
        entry->second = renamed(string.text, Role::Attribute);
      } else if (isNew && use == Use::Type) {
        Edits ofType = editsFor(readTypeOutline(string.text, survey_.hints));
        entry->second = ofType.empty() ? "" : ofType.applyTo(string.text);
      }
      return entry->second;
    };
    std::size_t growth = 0;
    for (const Pickle::String& string : pickle.strings) {
      const Pickle::String& origin = pickle.strings[string.origin];
      const std::string& wanted = newTextOf(string);
      if (&string == &origin ? !wanted.empty()
                             : &wanted != &newTextOf(origin) && wanted != newTextOf(origin)) {
        std::string opcode = stringOpcode(wanted.empty() ? string.text : wanted);
        constexpr std::size_t kMostGrowth = std::size_t{64} << 20;
        if ((growth += opcode.size()) > kMostGrowth) {
          throw model::Refusal("a pickle would grow by more than 64 MiB");
        }
        edits.replace(string.range, std::move(opcode));
      }
    }
  }

  const Survey& survey_;
  Repaired result_;
  NewNames names_;
  NameSet announced_;
  std::set<std::uint64_t> visitedMembers_;
};

}  // namespace

Repaired repair(const Survey& survey) {
  return Repairer(survey).run();
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
