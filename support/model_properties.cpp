#include "model_properties.h"

#include <tslex/core/printable.h>
#include <tslex/core/tokens.h>
#include <tslex/model.h>
#include "model/archive/pickle.h"
#include "model/words.h"

#include <algorithm>
#include <optional>

namespace tslex::support {
namespace {

using namespace detail::saved;

bool isPlainName(std::string_view name) {
  const auto isInName = [](char byte) {
    return byte == '_' || std::isalnum(static_cast<unsigned char>(byte)) != 0;
  };
  return !name.empty() && (name[0] < '0' || name[0] > '9') &&
         std::all_of(name.begin(), name.end(), isInName);
}

// With signed arithmetic on bytes, and with an escape for CR that the parser lacks.
std::string printedLiteral(std::string_view value) {
  std::string literal = "\"";
  for (const char character : value) {
    const int byte =
        static_cast<signed char>(character);  // NOLINT(bugprone-signed-char-misuse, cert-str34-c)
    if (byte == '"' || byte == '\\' || byte == '\r') {
      literal += {'\\', byte == '\r' ? 'r' : character};
    } else if (byte < ' ' || byte > '~') {
      literal += {'\\', static_cast<char>('0' + byte / 64), static_cast<char>('0' + byte / 8 % 8),
                  static_cast<char>('0' + byte % 8)};
    } else {
      literal += character;
    }
  }
  return literal + '"';
}

bool isPrintable(const std::string& text) {
  return detail::printable(text) == text;
}

std::optional<std::string> fixed(const model::Model& model) try {
  const MemoryFile output = fileOf("");
  model.fix(output.get());
  return bytesOf(output.get());
} catch (const model::Refusal& refusal) {
  // check does not read the weights, so it cannot foresee this.
  if (std::string_view(refusal.what()).starts_with("a member cannot be copied")) {
    throw;
  }
  return std::nullopt;
}

std::string checkModel(std::string_view bytes, std::optional<std::string>& repaired) {
  const MemoryFile file = fileOf(bytes);
  const model::Model model(file.get());
  const model::Report report = model.check();
  const auto has = [&](std::string_view rule) {
    return std::any_of(report.findings.begin(), report.findings.end(),
                       [&](const model::Finding& finding) { return finding.rule == rule; });
  };
  for (const model::Finding& finding : report.findings) {
    if (!isPrintable(finding.message)) {
      return "a message is not printable: " + detail::printable(finding.message);
    }
  }
  repaired = fixed(model);
  if (report.isClean && !has("lite-only") ? repaired != bytes
                                          : has("repair") != repaired.has_value()) {
    return "check and fix disagree" +
           (report.findings.empty() ? "" : ": " + report.findings[0].message);
  }
  if (repaired) {
    const MemoryFile output = fileOf(*repaired);
    const model::Model again(output.get());
    if (!again.check().isClean || fixed(again) != repaired) {
      return "the repaired model needs another repair";
    }
  }
  return {};
}

// The values of a text's string literals, as PyTorch's parser reads them.
std::vector<std::string> stringsIn(std::string_view code) {
  std::vector<std::string> values;
  forEachToken(code, [&](int kind, std::size_t start, std::size_t end) {
    if (kind == TK_STRINGLITERAL) {
      std::string& value = values.emplace_back();
      for (std::size_t at = start + 1; at + 1 < end; ++at) {
        const bool isOctal = code[at] == '\\' && code[at + 1] >= '0' && code[at + 1] <= '3';
        at += code[at] == '\\';
        value += isOctal ? static_cast<char>(std::stoi(std::string(code.substr(at, 3)), nullptr, 8))
                         : code[at];
        at += isOctal ? 2 : 0;
      }
    }
  });
  return values;
}

}  // namespace

Members savedModel(const Names& names) {
  const std::string module = "__torch__." + names.module;
  const std::string& attribute = names.attribute;
  const bool isPlain = isPlainName(attribute);
  const std::string code = concat(
      "class Net(Module):\n  __parameters__ = [\"", attribute, "\", ]\n  ",
      isPlain ? attribute + " : Tensor" : "__annotations__[\"" + attribute + "\"] = Tensor",
      "\n  def forward(self: ", module, ".Net,\n    ", names.argument,
      ": Tensor) -> Tensor:\n    _0 = annotate(List[", module, ".Net], [])\n    print(",
      printedLiteral(names.text), ")\n    return torch.mul(", names.argument, ", ",
      isPlain ? "self." + attribute : "getattr(self, " + printedLiteral(attribute) + ')', ")\n");
  const std::string storage =
      concat('(', stringOpcode("storage"), globalOpcode("torch", "FloatStorage"), stringOpcode("0"),
             stringOpcode("cpu"), "K\2tQ");
  // One source range, for the line with `return`.
  const std::string debug =
      concat("\x80\2", integerOpcode(static_cast<std::uint32_t>(code.rfind("\n    return") + 1)),
             "N\x85\x86.");
  std::string path = module;
  std::replace(path.begin(), path.end(), '.', '/');
  return {{"m/data/0", "8 bytes!"},
          {"m/data.pkl", concat("\x80\2", globalOpcode(module, "Net"), ")\x81}(",
                                stringOpcode(attribute), storage, "ub.")},
          {"m/code/" + path + ".py", code},
          {"m/code/" + path + ".py.debug_pkl", debug},
          {"m/constants.pkl", "\x80\2)."},
          {"m/version", "3\n"}};
}

std::string checkArchive(std::string_view bytes) try {
  std::optional<std::string> repaired;
  return checkModel(bytes, repaired);
} catch (const model::Refusal& refusal) {
  return isPrintable(refusal.what()) ? "" : "a refusal is not printable";
}

std::string checkRepair(const Names& names) {
  std::optional<std::string> repaired;
  const Members original = savedModel(names);
  if (std::string problem = checkModel(zipped(original), repaired); !problem.empty() || !repaired) {
    return problem.empty() ? "it is not repaired" : problem;
  }
  const Members members = unzipped(*repaired);
  if (members.size() != original.size() || members[0] != original[0] ||
      members[3].first != members[2].first + ".debug_pkl") {
    return "a member is lost or changed";
  }
  const std::string& code = members[2].second;
  const std::vector<std::string> strings = stringsIn(code);
  const auto count =
      std::count(strings.begin(), strings.end(), names.attribute) - (names.text == names.attribute);
  if (strings[0] != names.attribute || (count != 1 && count != 3) ||
      strings[count == 1 ? 1 : 2] != names.text ||
      Pickle(members[1].second).string(0).text != names.attribute) {
    return "a name or a string has changed";
  }
  const auto moved = static_cast<std::size_t>(Pickle(members[3].second).offsets.at(0).value);
  return moved == code.rfind("\n    return") + 1 ? "" : "a source range is wrong";
}

std::string checkPickle(std::string_view bytes) {
  const Pickle pickle(bytes);
  std::string rewritten;
  std::size_t copied = 0;
  for (std::size_t index = 0; index < pickle.globalCount(); ++index) {
    const auto [range, module, name] = pickle.global(index);
    if (bytes.substr(range.start, range.end - range.start) != globalOpcode(module, name)) {
      return "a global is not its opcode";
    }
  }
  for (const auto& [range, value] : pickle.offsets) {
    const std::string_view opcode = bytes.substr(range.start, range.end - range.start);
    const std::string whole = concat("\x80\2", opcode, "N\x85\x86.");
    if (const auto alone = Pickle(whole).offsets; alone.size() != 1 || alone[0].value != value) {
      return "an offset is not its opcode";
    }
  }
  for (std::size_t index = 0; index < pickle.stringCount(); ++index) {
    const Pickle::String string = pickle.string(index);
    const Pickle::String origin = pickle.string(string.origin);
    const std::string_view opcode =
        bytes.substr(origin.range.start, origin.range.end - origin.range.start);
    if (opcode[0] == 'X' ? opcode != stringOpcode(string.text) : opcode.substr(9) != string.text) {
      return "a string is not that of its origin";
    }
    rewritten.append(Range{copied, string.range.start}.in(bytes)).append(stringOpcode(string.text));
    copied = string.range.end;
  }
  rewritten += bytes.substr(copied);
  const Pickle again(rewritten);
  bool isSame = pickle.damage.empty() == again.damage.empty() &&
                pickle.storages.size() == again.storages.size() &&
                pickle.stringCount() == again.stringCount();
  for (std::size_t index = 0; isSame && index < pickle.stringCount(); ++index) {
    const Pickle::String one = pickle.string(index);
    const Pickle::String other = again.string(index);
    isSame = one.text == other.text && one.use == other.use && one.owner == other.owner;
  }
  return isSame ? "" : "it reads otherwise with no string in the memo";
}

}  // namespace tslex::support
