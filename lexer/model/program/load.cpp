#include "load.h"

#include <algorithm>
#include <unordered_set>
#include <utility>

#include "binder.h"
#include "model/archive/pickle.h"
#include "model/words.h"
#include "names.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

using Outcome = Reference::Outcome;

class Loader {
 public:
  Loader(Program& program, const LoadListener& listener) : program_(program), listener_(listener) {}

  void run() {
    for (const PicklePath& where : program_.layout.constants) {
      readPickle(where, ReadBy::JitOnly);
    }
    for (const PicklePath& where : program_.layout.data) {
      readPickle(where, ReadBy::BothLoaders);
    }
    program_.hints = {NameTable(moduleKeys()), NameTable(std::move(malformedClasses_)),
                      NameTable({rawAttributes_.begin(), rawAttributes_.end()})};
    for (Module& module : program_.modules) {
      if (module.kind == Module::Kind::PickledType) {
        parse(module);
      }
      follow(module, {0, module.text().size()});
    }
    while (!pending_.empty()) {
      Reference& reference = *pending_.front();
      pending_.pop_front();
      if (reference.outcome == Outcome::Pending) {
        resolve(reference, true);
      }
    }
    // PyTorch never looks these up, but a repair may have to respell them.
    for (Reference& reference : program_.references) {
      if (reference.outcome == Outcome::Pending) {
        resolve(reference, false);
      }
    }
  }

 private:
  std::vector<std::string_view> moduleKeys() {
    std::vector<std::string_view> keys;
    const std::string folder = lowerCased(program_.archive.root() + program_.layout.code);
    for (const Member& member : program_.archive.members()) {
      const std::string name = lowerCased(member.name);
      if (!member.isRemoved && name.starts_with(folder) && name.ends_with(".py") &&
          name.size() <= folder.size() + kLongestName + 3) {
        program_.budget.earn(sizeof(Module) + Budget::kPerByteOfCode * name.size());
        keys.push_back(program_.keep(name.substr(folder.size(), name.size() - folder.size() - 3)));
      }
    }
    return keys;
  }

  void readPickle(const PicklePath& where, ReadBy reader) {
    Fetched fetched = fetch(program_.archive, where.path);
    if (!fetched.content.bytes) {
      program_.hasUnreadMember = true;
      return listener_.onMember(fetched, reader, nullptr);
    }
    program_.budget.earn(Budget::kPerByteOfPickle * fetched.content.bytes->size());
    const Pickle pickle(*fetched.content.bytes);
    const bool isData = reader == ReadBy::BothLoaders;
    fetched.content.damage = !pickle.damage.empty()            ? pickle.damage
                             : isData && !pickle.classOfResult ? "it does not hold a module"
                             : !isData && !pickle.isTuple      ? "it does not hold a tuple"
                                                               : "";
    program_.hasUnreadMember |= !pickle.damage.empty();
    listener_.onMember(fetched, reader, nullptr);
    readStrings(pickle, *fetched.member);
    findWeights(pickle, *fetched.member, where.weights, reader);
    // The class of a tensor follows this function's first argument, and PyTorch ignores it.
    std::size_t tensorClass = kNone;
    for (std::size_t index = 0; index < pickle.globalCount(); ++index) {
      const auto [range, module, name] = pickle.global(index);
      if (name == "_rebuild_from_type_v2") {
        tensorClass = index + 2;
      }
      if (index != tensorClass && !isPickleBuiltin(module, name)) {
        const Reference& reference = addClass(module, name, *fetched.member);
        constantsHoldObjects_ |= !isData && !reference.path.starts_with(kNativeClasses);
        if (isData && index == pickle.classOfResult) {
          program_.roots.push_back(&reference);
        }
      }
    }
    // Most constants are tensors and strings.
    if (!isData && pickle.stringCount() + pickle.globalCount() > 0) {
      program_.typeOfConstants = constantsHoldObjects_ ? kAnyType : kPlainType;
    }
  }

  // One long string can come from the memo many times, so each is read only once for each use.
  void readStrings(const Pickle& pickle, const Member& member) {
    std::vector<bool> isRead(2 * pickle.stringCount());
    for (std::size_t index = 0; index < pickle.stringCount(); ++index) {
      const auto [range, text, origin, owner, use] = pickle.string(index);
      const bool isType = use == Pickle::String::Use::Type;
      if (use == Pickle::String::Use::Other || isRead[2 * origin + isType]) {
        continue;
      }
      isRead[2 * origin + isType] = true;
      if (isType) {
        addPickled(Module::Kind::PickledType, text, member);
      } else if (text.find_first_of(kUnescapedBytes) != kNone && text.size() <= kLongestName &&
                 !rawAttributes_.contains(text)) {
        program_.budget.spend(Budget::kPerHashEntry);
        rawAttributes_.insert(program_.keep(std::string(text)));
      }
    }
  }

  void findWeights(const Pickle& pickle, const Member& member, const std::string& folder,
                   ReadBy reader) {
    std::vector<bool> isFound(pickle.stringCount());
    for (const auto [index, isEmpty] : pickle.storages) {
      if (const Pickle::String key = pickle.string(index); !isEmpty && !isFound[key.origin]) {
        isFound[key.origin] = true;
        const std::string path = concat(folder, key.text);
        listener_.onMember({path, program_.archive.find(path)}, reader, &member);
      }
    }
  }

  Module& addPickled(Module::Kind kind, std::string_view text, const Member& member) {
    auto& known =
        kind == Module::Kind::PickledType ? program_.pickledTypes : program_.pickledClasses;
    if (const auto found = known.find(text); found != known.end()) {
      return *found->second;
    }
    requireAtMost(text.size(), kLargestCode, "a type in a pickle");
    program_.budget.spend(text.size() + 2 * Budget::kPerHashEntry);
    Module& module = program_.budget.append(
        program_.modules, {kind, &member, std::make_shared<const std::string>(text), true});
    return *known.emplace(module.text(), &module).first->second;
  }

  const Reference& addClass(std::string_view path, std::string_view name, const Member& member) {
    Module& module = addPickled(Module::Kind::PickledClass, concat(path, '.', name), member);
    if (module.paths.empty()) {
      module.paths = {{&program_.referenceTo(module.text(), true), 0, PathUse::Context::WholeType}};
      if (validityOf(name) == Validity::Malformed && module.text().size() <= kLongestName) {
        malformedClasses_.push_back(module.text());
      }
    }
    return *module.paths[0].reference;
  }

  void parse(Module& module) {
    const bool isCode = module.kind == Module::Kind::Code;
    const ParseResult result =
        parseRecovering({module.text(), isCode ? syntax::Goal::Script : syntax::Goal::Expression,
                         program_.hints, module.member->isFromPyTorch},
                        tree_, program_.budget);
    module.isWhole = !result.diagnostic;
    program_.budget.spend(memoryOf(tree_));
    Binder binder(program_, module, tree_);
    if (isCode) {
      listener_.onCode(module, tree_.tokens, result);
      binder.bindCode();
    } else if (module.isWhole) {
      binder.bindPickledType();
    } else {
      module.unknownTypes.push_back({0, module.text().size()});
    }
    program_.budget.earn(memoryOf(tree_));
    std::sort(module.paths.begin(), module.paths.end(),
              [](const PathUse& left, const PathUse& right) { return left.start < right.start; });
  }

  Module* moduleAt(std::string_view key, bool mayRead) {
    if (const auto found = code_.find(key); found != code_.end() || !mayRead) {
      return found != code_.end() ? found->second : nullptr;
    }
    const std::string path = concat(program_.layout.code, key, ".py");
    Fetched fetched = fetch(program_.archive, path);
    listener_.onMember(fetched, ReadBy::JitOnly, nullptr);
    if (const Member* const debug = program_.archive.find(path + ".debug_pkl")) {
      listener_.onMember({path + ".debug_pkl", debug}, ReadBy::JitOnly, nullptr);
    }
    Module& module = program_.budget.append(
        program_.modules, {Module::Kind::Code, fetched.member, std::move(fetched.content.bytes)});
    if (module.storage) {
      program_.budget.earn(Budget::kPerByteOfCode * module.text().size());
      parse(module);
    }
    program_.hasUnreadMember |= !module.isWhole;
    return code_[key] = &module;
  }

  void follow(const Module& module, Range range) {
    auto use = std::partition_point(module.paths.begin(), module.paths.end(),
                                    [&](const PathUse& one) { return one.start < range.start; });
    for (; use != module.paths.end() && use->start < range.end; ++use) {
      if (use->context != PathUse::Context::TypeOfSelf) {
        pending_.push_back(use->reference);
      }
    }
  }

  // The keys of the modules that a path leads through, from the shortest.
  std::vector<std::string_view> modulesAlong(std::string_view path) const {
    std::vector<std::string_view> keys;
    const NameTable& modules = program_.hints.modules;
    modules.findAt(moduleKey(path.substr(0, modules.longest())), [&](std::string_view key) {
      if (path.substr(key.size()).starts_with('.')) {
        keys.push_back(key);
      }
      return false;
    });
    std::reverse(keys.begin(), keys.end());
    return keys;
  }

  // A type is looked up whole. A value is the first class or function on its path, even where the
  // printer meant one further on.
  void resolve(Reference& reference, bool isNeeded) {
    const std::string_view path = reference.path;
    if (path.starts_with(kNativeClasses)) {
      reference.outcome = Outcome::Native;
      return;
    }
    reference.outcome = isNeeded ? Outcome::Missing : Outcome::Unknown;
    for (const std::string_view key : modulesAlong(path)) {
      const std::string_view rest = path.substr(key.size() + 1);
      const std::string_view name = rest.substr(0, rest.find('.'));
      const bool isLast = name.size() == rest.size();
      const Module* const module = isLast || !reference.isType ? moduleAt(key, isNeeded) : nullptr;
      const Symbol* const found = module != nullptr ? module->scope.find(name) : nullptr;
      if (found != nullptr && (!reference.isType || found->role == Role::Class)) {
        if (reference.definition != nullptr && isNeeded) {
          reference.definition->symbol->shadows = Symbol::Shadows::Module;
        }
        reference.definition = found->definition;
        reference.moduleSize = key.size();
        if (isLast || isMemberOf(*found->definition, rest.substr(name.size() + 1))) {
          break;
        }
      } else if (module != nullptr) {
        reference.outcome = module->isWhole ? reference.outcome : Outcome::Unknown;
        reference.isHiddenByCase |= module->member->hasDifferentCopy;
      }
    }
    if (Definition* const definition = reference.definition) {
      reference.outcome = Outcome::Found;
      if (isNeeded && !std::exchange(definition->isCompiled, true)) {
        follow(*definition->module, definition->range);
      }
    }
  }

  static bool isMemberOf(const Definition& owner, std::string_view name) {
    return name == "__new__" || owner.members.find(name) != nullptr;
  }

  Program& program_;
  const LoadListener& listener_;
  syntax::Tree tree_;
  std::unordered_map<std::string_view, Module*> code_;  // By key.
  std::deque<Reference*> pending_;
  bool constantsHoldObjects_ = false;
  std::vector<std::string_view> malformedClasses_;
  std::unordered_set<std::string_view> rawAttributes_;
};

}  // namespace

void load(Program& program, const LoadListener& listener) {
  Loader(program, listener).run();
  link(program);
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
