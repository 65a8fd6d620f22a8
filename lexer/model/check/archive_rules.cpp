// Whether PyTorch can get at the members that it needs.
#include <cstdlib>

#include "model/words.h"
#include "rules.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

constexpr std::uint64_t kNewestFormat = 10;  // From PyTorch 1.12 to 2.16.

// From format 6 on, a model's version is in its `.data` folder. An extra file can have any name.
void explainMissingVersion(const Archive& archive, Findings& findings) {
  const Member* const version = anyMember(archive, [](std::string_view name) {
    return isCalled(name, "/version") && !name.ends_with("/extra/version");
  });
  if (version == nullptr && !archive.root().empty()) {
    return checkMember(archive, {"version", nullptr}, nullptr, findings);
  }
  const std::string& first = archive.members()[0].name;
  const std::string_view name = version != nullptr ? version->name : first;
  std::string_view folder = name.substr(0, name.rfind('/') + 1);
  if (constexpr std::string_view kData = "/.data/"; isCalled(folder, kData)) {
    folder.remove_suffix(kData.size() - 1);
  }
  findings.add(Rule::RootFolder,
               concat("PyTorch looks for the model in the top folder of the first member, ",
                      shown(first), ", but it is in ", folder.empty() ? "no folder" : shown(folder),
                      "; zip it again with the model's own folder as the only thing at the top"));
}

// Returns whether there is one to read.
bool checkVersion(const Archive& archive, Findings& findings) {
  const char* const path = archive.find(".data/version") != nullptr ? ".data/version" : "version";
  const bool hasNoFolder =
      archive.root().empty() || (archive.root() == ".data/" && archive.find("data.pkl") == nullptr);
  if (hasNoFolder || archive.find(path) == nullptr) {
    explainMissingVersion(archive, findings);
    return false;
  }
  const Fetched fetched = fetch(archive, path);
  checkMember(archive, fetched, nullptr, findings);
  if (!fetched.content.bytes) {
    return false;
  }
  const std::string& text = *fetched.content.bytes;
  const std::uint64_t version =
      text.starts_with('-') ? 0 : std::strtoull(text.c_str(), nullptr, 10);
  if (version == 0 || version > kNewestFormat) {
    findings.add(Rule::FormatVersion,
                 version == 0 ? concat("the format version ", shown(text), " is not valid")
                              : concat("the format version is ", version,
                                       ", and PyTorch 2.16 reads only up to ", kNewestFormat),
                 {fetched.member->name});
  }
  return true;
}

}  // namespace

bool checkLayout(const Archive& archive, bool isForLiteInterpreter, Findings& findings) {
  if (!checkVersion(archive, findings)) {
    return false;
  }
  if (const Member* const id = archive.find(".data/serialization_id")) {
    checkMember(archive, {{}, id}, nullptr, findings);
  }
  const Layout layout = layoutOf(archive);
  if (layout.isPackage) {
    return true;
  }
  if (archive.find("model.json") != nullptr) {
    findings.add(Rule::LegacyLayout,
                 "it has a model.json, the layout from before PyTorch 1.3, which PyTorch 2.6 and "
                 "later do not read");
    return false;
  }
  if (isForLiteInterpreter && !layout.hasBytecode) {
    findings.add(Rule::NoBytecode,
                 "it is named .ptl but has no bytecode.pkl, which the lite interpreter needs; load "
                 "it with torch.jit.load and write it with _save_for_lite_interpreter");
  }
  return true;
}

void checkMember(const Archive& archive, const Fetched& fetched, const Member* pickle,
                 Findings& findings) {
  const auto& [path, member, content] = fetched;
  if (member == nullptr) {
    const std::string name = shown(archive.root() + path);
    return pickle == nullptr
               ? findings.add(Rule::MissingMember, "it has no " + name)
               : findings.add(Rule::MissingMember,
                              concat("it needs the weights in ", name, ", which are missing"),
                              {pickle->name});
  }
  const Where where{member->name};
  if (member->isEncrypted) {
    findings.add(Rule::Compression,
                 "it is encrypted, which PyTorch cannot read; zip the model again with no password",
                 where);
  } else if (!member->canUnpack()) {
    findings.add(Rule::Compression,
                 concat("it is packed with zip method ", member->compression,
                        member->compression == 12 ? " (bzip2)" : "",
                        ", and PyTorch reads only stored and deflated members; zip the model again "
                        "with deflate"),
                 where);
  } else if (!content.damage.empty()) {
    findings.add(Rule::DamagedMember, "it is damaged: " + content.damage, where);
  }
  if (content.bytes && !content.hasRightChecksum) {
    findings.add(Rule::Checksum,
                 "its checksum is wrong; PyTorch ignores that, but the file may be damaged", where);
  }
  if (content.bytes && member->hasDifferentCopy) {
    findings.add(Rule::DuplicateMember,
                 "another member has this name, apart from case, and other content, and PyTorch "
                 "may read either",
                 where);
  }
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
