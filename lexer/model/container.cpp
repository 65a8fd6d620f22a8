#include "container.h"

#include <algorithm>
#include <cstdlib>

#include <tslex/model.h>
#include "files.h"
#include "words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20;
// The code of a large model is a few megabytes.
constexpr std::uint64_t kLargestCode = 128 * kMebibyte;
constexpr std::uint64_t kNewestFormat = 10;  // From PyTorch 1.12 to 2.14.
constexpr std::string_view kPackaged = ".data/ts_code/";

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

template <class Test>
const Member* anyMember(const Archive& archive, Test test) {
  const auto& members = archive.members();
  const auto found = std::find_if(members.begin(), members.end(),
                                  [&](const Member& member) { return test(member.name); });
  return found == members.end() ? nullptr : &*found;
}

// Whether a path's last part is `last`, which starts with a slash.
bool isCalled(std::string_view path, std::string_view last) {
  return path == last.substr(1) || path.ends_with(last);
}

void requireAtMost(std::uint64_t size, std::uint64_t limit, std::string_view what) {
  if (size > limit) {
    throw model::Refusal(
        concat(printable(what), " unpacks to more than the limit of ", limit / kMebibyte, " MiB"));
  }
}

bool canUnpack(const Member& member, Findings& findings) {
  if (member.isEncrypted) {
    findings.add(Severity::Error, "compression",
                 "it is encrypted, which PyTorch cannot read; zip the model again with no password",
                 member.name);
  } else if (!member.hasKnownCompression()) {
    findings.add(Severity::Error, "compression",
                 concat("it is packed with zip method ", member.compression,
                        member.compression == 12 ? " (bzip2)" : "",
                        ", and PyTorch reads only stored and deflated members; zip the model again "
                        "with deflate"),
                 member.name);
  }
  return !member.isEncrypted && member.hasKnownCompression();
}

void addMissing(const Archive& archive, std::string_view path, Findings& findings) {
  findings.add(Severity::Error, "missing-member",
               concat("it has no ", shown(concat(archive.root(), path))));
}

// From format 6 on, a model's version is in its `.data` folder. An extra file can have any name.
void explainMissingVersion(const Archive& archive, Findings& findings) {
  const Member* const version = anyMember(archive, [](std::string_view name) {
    return isCalled(name, "/version") && !name.ends_with("/extra/version");
  });
  if (version == nullptr && !archive.root().empty()) {
    return addMissing(archive, "version", findings);
  }
  const std::string& first = archive.members()[0].name;
  const std::string_view name = version != nullptr ? version->name : first;
  std::string_view folder = name.substr(0, name.rfind('/') + 1);
  if (constexpr std::string_view kData = "/.data/"; isCalled(folder, kData)) {
    folder.remove_suffix(kData.size() - 1);
  }
  findings.add(Severity::Error, "root-folder",
               concat("PyTorch looks for the model in the top folder of the first member, ",
                      shown(first), ", but it is in ", folder.empty() ? "no folder" : shown(folder),
                      "; zip it again with the model's own folder as the only thing at the top"));
}

bool checkVersion(const Archive& archive, Findings& findings) {
  const char* const path = archive.find(".data/version") != nullptr ? ".data/version" : "version";
  const bool hasNoFolder =
      archive.root().empty() || (archive.root() == ".data/" && archive.find("data.pkl") == nullptr);
  if (hasNoFolder || archive.find(path) == nullptr) {
    explainMissingVersion(archive, findings);
    return false;
  }
  const std::optional<std::string> text = readNeeded(archive, path, findings);
  if (!text) {
    return false;
  }
  const std::uint64_t version =
      text->starts_with('-') ? 0 : std::strtoull(text->c_str(), nullptr, 10);
  if (version == 0 || version > kNewestFormat) {
    findings.add(Severity::Error, "format-version",
                 version == 0 ? concat("the format version ", shown(*text), " is not valid")
                              : concat("the format version is ", version,
                                       ", and PyTorch 2.14 reads only up to ", kNewestFormat),
                 archive.find(path)->name);
  }
  // A user who ignores this finding has a newer PyTorch, and wants the rest checked.
  return findings.report().isClean;
}

// A torch.package has a numbered folder for each of its scripted modules.
Layout packageLayout(const Archive& archive) {
  Layout layout{concat(kPackaged, "code/"), {}, {}};
  const std::string start = concat(archive.root(), kPackaged);
  for (const Member& member : archive.members()) {
    if (member.name.starts_with(start) && member.name.ends_with("/data.pkl")) {
      const std::string path = member.name.substr(archive.root().size());
      layout.data.push_back({path, ".data/"});
      layout.constants.push_back({path.substr(0, path.rfind('/')) + "/constants.pkl", ".data/"});
    }
  }
  return layout;
}

}  // namespace

bool isCode(std::string_view member) {
  const std::string_view inner = member.substr(std::min(member.find('/'), member.size()));
  return inner.ends_with(".py") && !isAppleDouble(member) &&
         (inner.starts_with("/code/") || inner.starts_with("/.data/ts_code/code/"));
}

void requireModel(const Archive& archive) {
  using model::FileKind;
  const bool hasPickle = anyMember(archive, [](std::string_view name) {
                           return isCalled(name, "/data.pkl");
                         }) != nullptr;
  if (archive.find(".data/extern_modules") != nullptr) {
    if (anyMember(archive, [](std::string_view name) { return has(name, kPackaged); }) == nullptr) {
      throw model::NotAModel(FileKind::PythonPackage, "a torch.package with no TorchScript in it");
    }
  } else if (anyMember(archive,
                       [&](std::string_view name) {
                         return has(name, "code/__torch__") || (hasPickle && isCode(name)) ||
                                name.ends_with("/constants.pkl") ||
                                name.ends_with("/bytecode.pkl") || has(name, kPackaged);
                       }) == nullptr &&
             (archive.find("model.json") == nullptr || archive.find("version") == nullptr)) {
    throw hasPickle
        ? model::NotAModel(FileKind::Checkpoint,
                           "a checkpoint from torch.save, with no TorchScript in it")
        : model::NotAModel(FileKind::OtherArchive, "a zip archive with no TorchScript in it");
  }
  std::uint64_t code = 0;
  std::uint64_t pickles = 0;
  for (const Member& member : archive.members()) {
    if (isCode(member.name)) {
      requireAtMost(member.size, kLargestCode, member.name);
      requireAtMost(code += member.size, kLargestTotal, "its code");
    } else if (member.name.ends_with("/data.pkl") || member.name.ends_with("/constants.pkl")) {
      requireAtMost(pickles += std::min(member.size, kLargestTotal + 1), kLargestTotal,
                    "its pickle data");
    }
  }
}

std::optional<Layout> readLayout(const Archive& archive, Findings& findings) {
  if (!checkVersion(archive, findings)) {
    return std::nullopt;
  }
  checkIfPresent(archive, ".data/serialization_id", findings);
  if (Layout layout = packageLayout(archive); !layout.data.empty()) {
    return layout;
  }
  if (archive.find("model.json") != nullptr) {
    findings.add(Severity::Error, "legacy-layout",
                 "it has a model.json, the layout from before PyTorch 1.3, which PyTorch 2.6 and "
                 "later do not read");
    return std::nullopt;
  }
  const bool hasBytecode = archive.find("bytecode.pkl") != nullptr;
  if (findings.options().isForLiteInterpreter && !hasBytecode) {
    findings.add(Severity::Error, "no-bytecode",
                 "it is named .ptl but has no bytecode.pkl, which the lite interpreter needs; load "
                 "it with torch.jit.load and write it with _save_for_lite_interpreter");
  }
  return Layout{"code/", {{"data.pkl", "data/"}}, {{"constants.pkl", "constants/"}}, hasBytecode};
}

bool checkIfPresent(const Archive& archive, std::string_view path, Findings& findings) {
  const Member* const member = archive.find(path);
  if (member != nullptr) {
    canUnpack(*member, findings);
  }
  return member != nullptr;
}

std::optional<std::string> readNeeded(const Archive& archive, std::string_view path,
                                      Findings& findings) {
  const Member* const member = archive.find(path);
  if (member == nullptr) {
    addMissing(archive, path, findings);
    return std::nullopt;
  }
  requireAtMost(member->size, path.ends_with(".py") ? kLargestCode : kLargestTotal, member->name);
  if (!canUnpack(*member, findings)) {
    return std::nullopt;
  }
  Content content = archive.read(*member);
  if (!content.damage.empty()) {
    findings.add(Severity::Error, "damaged-member", "it is damaged: " + content.damage,
                 member->name);
    return std::nullopt;
  }
  if (!content.hasRightChecksum) {
    findings.add(Severity::Note, "checksum",
                 "its checksum is wrong; PyTorch ignores that, but the file may be damaged",
                 member->name);
  }
  if (member->hasDifferentCopy) {
    findings.add(Severity::Note, "duplicate-member",
                 "another member has this name, apart from case, and other content, and PyTorch "
                 "may read either",
                 member->name);
  }
  return std::move(content.bytes);
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
