#include "survey.h"

#include <algorithm>

#include <tslex/model.h>
#include "differences.h"
#include "files.h"
#include "names.h"
#include "words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

constexpr std::size_t kNone = std::string_view::npos;
constexpr std::string_view kNativeClasses = "__torch__.torch.classes.";

// The namespaces of the operators and classes that LibTorch itself registers, in some build.
bool isPyTorchs(std::string_view space) {
  constexpr std::string_view kOwn[] = {"__backends__",
                                       "_c10d_functional",
                                       "_c10d_functional_autograd",
                                       "_caffe2",
                                       "_dtensor",
                                       "_inductor_test",
                                       "_nnapi",
                                       "_quantized",
                                       "_test",
                                       "aten",
                                       "c10d",
                                       "c10d_functional",
                                       "cuda",
                                       "dist_c10d",
                                       "dist_rpc",
                                       "inductor",
                                       "metal",
                                       "metal_prepack",
                                       "mkl",
                                       "mkldnn",
                                       "mkldnn_prepacked",
                                       "onednn",
                                       "prepacked",
                                       "prim",
                                       "profiler",
                                       "quantization",
                                       "quantized",
                                       "rnn",
                                       "sparse",
                                       "static_runtime",
                                       "symm_mem",
                                       "vulkan",
                                       "vulkan_prepack",
                                       "xnnpack"};
  return std::find(std::begin(kOwn), std::end(kOwn), space) != std::end(kOwn);
}

bool isOddPath(std::string_view path) {
  const auto isPlain = [](char byte) { return byte == '/' || isAsciiWordByte(byte); };
  const auto startsWithDigit = [](char slash, char byte) {
    return slash == '/' && static_cast<unsigned char>(byte) <= '9';
  };
  return !std::all_of(path.begin(), path.end(), isPlain) ||
         std::adjacent_find(path.begin(), path.end(), startsWithDigit) != path.end();
}

// Calls `visit(module, name)` for each way to split a path, the longest module first, until true.
template <class Visit>
bool anySplit(std::string_view path, const ModuleSet& modules, Visit visit) {
  const std::size_t longest = modules.longestAt(path.substr(0, kLongestName + 1));
  for (std::size_t dot = path.rfind('.', std::min(longest, kLongestName)); dot != kNone && dot > 0;
       dot = path.rfind('.', dot - 1)) {
    const std::string_view rest = path.substr(dot + 1);
    if (visit(path.substr(0, dot), rest.substr(0, rest.find('.')))) {
      return true;
    }
  }
  return false;
}

}  // namespace

Survey::Survey(const Archive& model, const Layout& places, Findings& findings,
               Findings& jitFindings)
    : archive(model), layout(places), findings_(findings), jitFindings_(jitFindings) {
  const std::string folder = lowerCased(archive.root() + layout.code);
  for (const Member& member : archive.members()) {
    const std::string name = lowerCased(member.name);
    if (!member.isRemoved && name.starts_with(folder) && name.ends_with(".py")) {
      const std::string path = name.substr(folder.size(), name.rfind('.') - folder.size());
      hints.modules.add(path);
      hints.hasOddModules |= !isAppleDouble(name) && isOddPath('/' + path);
    }
  }
  for (const PicklePath& where : layout.constants) {
    readPickleAt(where, jitFindings);
  }
  for (const PicklePath& where : layout.data) {
    readPickleAt(where, findings);
  }
  for (const auto& [type, member] : pickledTypes_) {
    const Outline outline = readTypeOutline(type, hints);
    for (const std::string& path : outline.definitions.at("").references) {
      pending_.push_back({path, member});
    }
    for (const Mention& mention : outline.mentions) {
      if (mention.isFault()) {
        addPickledName(mention.name, mention.role, member);
      }
    }
  }
  while (!pending_.empty()) {
    const Reference reference = std::move(pending_.back());
    pending_.pop_back();
    if (followed_.insert(reference.path).second) {
      follow(reference);
    }
  }
  findFormattedCases();
}

std::string Survey::pathOfModule(std::string_view module) const {
  std::string path(module);
  std::replace(path.begin(), path.end(), '.', '/');
  return concat(layout.code, path, ".py");
}

void Survey::readPickleAt(const PicklePath& where, Findings& findings) {
  const std::optional<std::string> bytes = readNeeded(archive, where.path, findings);
  if (!bytes) {
    hasUnreadMember = true;
    return;
  }
  const std::string& member = archive.find(where.path)->name;
  const Pickle pickle = readPickle(*bytes);
  if (!pickle.damage.empty()) {
    hasUnreadMember = true;
    findings.add(Severity::Error, "damaged-member", "it is damaged: " + pickle.damage, member);
  }
  std::set<std::string_view> seen;
  for (const auto& [key, isEmpty] : pickle.storages) {
    if (!isEmpty && seen.insert(key).second &&
        !checkIfPresent(archive, concat(where.weights, key), findings)) {
      findings.add(Severity::Error, "missing-member",
                   concat("it needs the weights in ",
                          shown(concat(archive.root(), where.weights, key)), ", which are missing"),
                   member);
    }
  }
  std::set<std::pair<std::string_view, std::string_view>> named;
  for (const Pickle::Global& global : pickle.globals) {
    if (named.emplace(global.module, global.name).second) {
      addGlobal(global, member);
    }
  }
  // By origin, since one long string can come from the memo many times.
  std::set<std::pair<std::uint32_t, Pickle::String::Use>> read;
  for (const Pickle::String& string : pickle.strings) {
    if (string.use == Pickle::String::Use::Other ||
        !read.emplace(string.origin, string.use).second) {
      continue;
    }
    if (string.use == Pickle::String::Use::Type) {
      pickledTypes_.push_back({std::string(string.text), member});
    } else if (string.text.find_first_of("\"\\\n") != kNone) {
      hints.rawAttributes.emplace(string.text);
    }
  }
}

void Survey::addGlobal(const Pickle::Global& global, const std::string& member) {
  const std::string& path =
      pending_.emplace_back(Reference{concat(global.module, '.', global.name), member}).path;
  if (!path.starts_with("__torch__.")) {
    return;
  }
  if (flawOf(global.name) == Flaw::Malformed && path.size() <= kLongestName) {
    hints.oddClasses.insert(path);
    hints.oddClassSizes.insert(path.size());
    addPickledName(global.name, Role::Class, member);
  }
  if (!isOneExpression(path)) {
    for (const std::string_view part : partsOf(global.module)) {
      addPickledName(part, Role::Module, member);
    }
    addPickledName(global.name, Role::Class, member);
  }
}

void Survey::addPickledName(std::string_view name, Role role, std::string_view member) {
  if (flawOf(name) != Flaw::None && pickledNames.size() < kMostMentions) {
    pickledNames.try_emplace(std::string(name), role, member);
    refusedPathParts.emplace(name);
  }
}

void Survey::follow(const Reference& reference) {
  const std::string_view path = reference.path;
  if (path.starts_with(kNativeClasses)) {
    if (const std::string_view name = path.substr(kNativeClasses.size());
        !isPyTorchs(leadingWord(name))) {
      const std::size_t end = name.find('.', name.find('.') + 1);
      noteOnce("external-class", "class", std::string(name.substr(0, end)));
    }
    return;
  }
  bool isUnknown = false;
  bool isShadowed = false;
  const bool isFound =
      anySplit(path, hints.modules, [&](std::string_view module, std::string_view name) {
        CodeUnit* const unit = load(module);
        if (unit == nullptr || !unit->definitions.contains(name)) {
          isUnknown |= unit != nullptr && !unit->isWhole;
          isShadowed |= unit != nullptr && archive.find(unit->path)->hasDifferentCopy;
          return false;
        }
        if (unit->needed.emplace(name).second) {
          const Definition& definition = unit->definitions.find(name)->second;
          for (const std::string& next : definition.references) {
            pending_.push_back({next, archive.find(unit->path)->name});
          }
          for (const std::string& called : definition.operators) {
            if (!isPyTorchs(leadingWord(called))) {
              noteOnce("external-operator", "operator", called);
            }
          }
        }
        return true;
      });
  if (!isFound && !isUnknown && path.starts_with("__torch__.")) {
    jitFindings_.add(
        Severity::Error, "missing-class",
        concat("it names ", shown(path),
               isShadowed ? ", but two members have its module's name, apart from case, and "
                            "PyTorch reads only one; rename a module and export the model again"
                          : ", which the archive's code does not define"),
        std::string(reference.from));
  }
}

// Code that formats a value can get it from any type that it reaches through references.
void Survey::findFormattedCases() {
  std::vector<const Definition*> pending;
  std::set<const Definition*> seen = {nullptr};
  const auto reach = [&](const Definition* definition) {
    if (seen.insert(definition).second) {
      pending.push_back(definition);
    }
  };
  for (const auto& [module, unit] : units) {
    for (const auto& [name, definition] : unit.definitions) {
      reach(definition.formatsValues ? &definition : nullptr);
    }
  }
  while (!pending.empty()) {
    const Definition& definition = *pending.back();
    pending.pop_back();
    readsCaseNames |= definition.hasOddCases || definition.hasUntypedValues;
    for (const std::string& path : definition.references) {
      reach(definitionOf(path));
    }
  }
}

void Survey::noteOnce(std::string_view rule, std::string_view what, const std::string& name) {
  if (noted_.insert(concat(what, ' ', name)).second) {
    findings_.add(Severity::Note, rule,
                  concat("the ", what, ' ', shown(name), " is not part of PyTorch; load the ",
                         "library that registers it before the model"));
  }
}

CodeUnit* Survey::load(std::string_view module) {
  if (const auto found = units.find(module); found != units.end()) {
    return &found->second;
  }
  const std::string path = pathOfModule(module);
  if (archive.find(path) == nullptr) {
    return nullptr;
  }
  CodeUnit& unit = units[std::string(module)];
  unit.path = path;
  // Many spellings can lead to one member, as `a.b`, `a/b` and `A.B` do.
  if (units.size() > 2 * archive.members().size()) {
    throw model::Refusal("its code names the same members in too many ways");
  }
  checkIfPresent(archive, path + ".debug_pkl", jitFindings_);
  if (const std::optional<std::string> text = readNeeded(archive, path, jitFindings_)) {
    Outline outline = readOutline(*text, hints);
    const Error error = tokenize(*text, tree_.tokens);
    Findings differences(findings_.options());
    warnOfDifferences(*text, tree_.tokens, error, Origin::SavedModel, differences);
    const bool parses = !syntax::parseTokens(*text, error, tree_);
    summarize(outline, unit);
    unit.isSuspect |= !parses || !differences.report().isClean;
    unit.isWhole = outline.isWhole && (parses || !outline.mentions.empty());
  } else {
    hasUnreadMember = true;
  }
  return &unit;
}

void Survey::summarize(Outline& outline, CodeUnit& unit) {
  unit.definitions = std::move(outline.definitions);
  readsCaseNames |= outline.readsCaseNames;
  for (OddAttribute& attribute : outline.oddAttributes) {
    oddAttributes_.emplace(std::string(attribute.name), std::move(attribute));
  }
  for (const Mention& mention : outline.mentions) {
    unit.isSuspect |= mention.isFault() || mention.form == Mention::Form::GroupSeparator;
    groupsDigits |= mention.role == Role::Argument && digitSeparatorIn(mention.name) == ",";
    if (mention.form == Mention::Form::Write) {
      writtenAttributes.insert(mention.name);
    } else if (mention.form == Mention::Form::Name && mention.role <= Role::Class) {
      refusedPathParts.insert(mention.name);
    }
  }
}

const Definition* Survey::definitionOf(std::string_view path) const {
  const Definition* result = nullptr;
  anySplit(path, hints.modules, [&](std::string_view module, std::string_view name) {
    const auto unit = units.find(module);
    if (unit != units.end() && unit->second.definitions.contains(name)) {
      result = &unit->second.definitions.find(name)->second;
    }
    return result != nullptr;
  });
  return result;
}

std::string_view Survey::kindOfAttribute(std::string_view name) const {
  const auto [first, last] = oddAttributes_.equal_range(name);
  for (auto entry = first; entry != last; ++entry) {
    const Definition* const type = definitionOf(entry->second.type);
    if (type != nullptr && type->isModule) {
      return "submodule";
    }
    if (entry->second.kind != "attribute") {
      return entry->second.kind;
    }
  }
  return "attribute";
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
