#include "layout.h"

#include <algorithm>
#include <utility>

#include <tslex/model.h>
#include "files.h"
#include "model/words.h"

namespace tslex::TSLEX_RELEASE::detail::saved {
namespace {

constexpr std::string_view kPackaged = ".data/ts_code/";

bool has(std::string_view text, std::string_view part) {
  return text.find(part) != std::string_view::npos;
}

// A torch.package has a numbered folder for each of its scripted modules.
Layout packageLayout(const Archive& archive) {
  Layout layout{concat(kPackaged, "code/"), {}, {}, false, true};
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

void requireAtMost(std::uint64_t size, std::uint64_t limit, std::string_view what) {
  if (size > limit) {
    throw model::Refusal(
        concat(printable(what), " unpacks to more than the limit of ", limit / kMebibyte, " MiB"));
  }
}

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

Layout layoutOf(const Archive& archive) {
  if (Layout layout = packageLayout(archive); !layout.data.empty()) {
    return layout;
  }
  return {"code/",
          {{"data.pkl", "data/"}},
          {{"constants.pkl", "constants/"}},
          archive.find("bytecode.pkl") != nullptr};
}

Fetched fetch(const Archive& archive, std::string path) {
  const Member* const member = archive.find(path);
  if (member == nullptr || !member->canUnpack()) {
    return {std::move(path), member};
  }
  requireAtMost(member->size, path.ends_with(".py") ? kLargestCode : kLargestTotal, member->name);
  return {std::move(path), member, archive.read(*member)};
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
