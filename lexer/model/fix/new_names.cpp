// Makes up new names, and judges those that the user has chosen.
#include <algorithm>
#include <cstdint>
#include <set>
#include <unordered_set>

#include <tslex/core/printable.h>
#include "model/program/builtins.h"
#include "model/program/names.h"
#include "model/words.h"
#include "renamings.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

// `größe` becomes `gr_f6_dfe`, `tiny-7m` becomes `tiny_7m`, and `class` becomes `class_`.
std::string stemFor(std::string_view name) {
  std::string stem;
  auto append = [&](std::string_view piece) { stem += piece; };
  for (TextCursor cursor{name}; cursor.peek() != kEnd;) {
    const char first = name[cursor.position];
    const char32_t character = readCharacter(cursor);
    if (character < 0x80 || character == kNotUtf8) {
      stem += isAsciiWordByte(first) ? first : '_';
    } else {
      writeNumber("_%zx", character, append);
    }
  }
  // Python's named tuples take no field that starts with an underscore.
  const bool startsWell = !stem.empty() && !isDigit(stem[0]) && (stem[0] != '_' || name[0] == '_');
  return !startsWell ? 'n' + stem : stem == name ? stem + '_' : stem;
}

template <class Visit>
void forEachWord(std::string_view text, Visit visit) {
  for (std::size_t start = 0; start < text.size();) {
    const std::string_view word = leadingWord(text.substr(start));
    if (!word.empty()) {
      visit(word, start);
    }
    start += word.size() + 1;
  }
}

// The words of a model, whatever their case, since the names of members ignore it. It holds only
// their hashes: a collision costs no more than a suffix.
class TakenNames {
 public:
  TakenNames(const Program& program, const model::FixOptions& options) {
    const auto note = [&](std::string_view word, std::size_t /*offset*/) {
      // No other word can be a new name.
      if ((word[0] | 0x20) == 'n' || word.find('_') != std::string_view::npos) {
        inModel_.push_back(hashOf(word));
      }
    };
    for (const Member& member : program.archive.members()) {
      forEachWord(member.name, note);
    }
    for (const Module& module : program.modules) {
      forEachWord(module.text(), note);
    }
    for (const auto& [old, chosen] : options.newNames) {
      given_.insert(hashOf(chosen));
    }
    std::sort(inModel_.begin(), inModel_.end());
  }

  std::string take(const std::string& stem) {
    int& suffix = lastSuffixes_.try_emplace(hashOf(stem), 1).first->second;
    std::string name = stem;
    while (std::binary_search(inModel_.begin(), inModel_.end(), hashOf(name)) ||
           !given_.insert(hashOf(name)).second) {
      name = concat(stem, '_', ++suffix);
    }
    return name;
  }

 private:
  // FNV-1a, which is the same on every machine.
  static std::uint64_t hashOf(std::string_view word) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char byte : word) {
      hash = (hash ^ (static_cast<unsigned char>(byte) | 0x20U)) * 0x100000001B3;
    }
    return hash;
  }

  std::vector<std::uint64_t> inModel_;
  std::unordered_set<std::uint64_t> given_;
  std::unordered_map<std::uint64_t, int> lastSuffixes_;
};

bool isInScope(std::string_view name, const Symbol& symbol) {
  if (symbol.owner == nullptr) {
    return symbol.definition != nullptr && symbol.definition->module->scope.find(name) != nullptr;
  }
  if (symbol.owner->kind != Definition::Kind::Function) {
    return symbol.owner->members.find(name) != nullptr;
  }
  // Any word of the function that is not a member's name.
  const std::string_view text = symbol.owner->range.in(symbol.owner->module->text());
  bool isThere = false;
  forEachWord(text, [&](std::string_view word, std::size_t offset) {
    isThere |= word == name && text[offset - 1] != '.';
  });
  return isThere;
}

[[noreturn]] void refuseChoice(std::string_view old, std::string_view chosen,
                               std::string_view reason) {
  throw model::Refusal(concat("cannot rename ", shown(old), " to ", shown(chosen), ": ", reason));
}

void judgeChoices(const std::vector<const Symbol*>& symbols, const model::FixOptions& options) {
  std::unordered_set<std::string_view> needed;
  for (const Symbol* const symbol : symbols) {
    if (const auto chosen = options.newNames.find(symbol->name); chosen != options.newNames.end()) {
      needed.insert(symbol->name);
      if (symbol->role == Role::Field && chosen->second.starts_with('_')) {
        refuseChoice(symbol->name, chosen->second, "Python takes no such field; leave out the `_`");
      }
      if (isValid(chosen->second) && isInScope(chosen->second, *symbol)) {
        refuseChoice(symbol->name, chosen->second, "that name is in use there; choose another");
      }
    }
  }
  std::set<std::string> taken;
  for (const auto& [old, chosen] : options.newNames) {
    if (!needed.contains(old)) {
      refuseChoice(old, chosen, "nothing of that name needs a new one; leave it out");
    }
    if (!isValid(chosen) || isKeywordOnlyInPython(chosen) || builtinCalled(chosen) != 0 ||
        chosen.starts_with("__")) {
      refuseChoice(old, chosen,
                   "choose an ASCII identifier that is no keyword or builtin, and does not start "
                   "with `__`");
    }
    if (!taken.insert(chosen).second) {
      refuseChoice(old, chosen, "that name is chosen twice; choose another");
    }
  }
}

}  // namespace

NewNames chooseNames(const Program& program, const std::vector<const Symbol*>& symbols,
                     const model::FixOptions& options) {
  judgeChoices(symbols, options);
  if (symbols.empty()) {
    return {};
  }
  TakenNames taken(program, options);
  std::unordered_map<std::string_view, std::string> byOldName(options.newNames.begin(),
                                                              options.newNames.end());
  std::unordered_set<std::string_view> hiddenModules;
  for (const Symbol* const symbol : symbols) {
    if (symbol->shadows == Symbol::Shadows::Module) {
      hiddenModules.insert(symbol->name);
    }
  }
  NewNames names;
  for (const Symbol* const symbol : symbols) {
    // With the same new name, the module would stay hidden.
    const bool isHidden =
        symbol->role == Role::PythonModule && hiddenModules.contains(symbol->name);
    std::string& name = isHidden ? names[symbol] : byOldName[symbol->name];
    if (name.empty()) {
      name = taken.take(stemFor(symbol->name));
    }
    names.try_emplace(symbol, name);
  }
  return names;
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
