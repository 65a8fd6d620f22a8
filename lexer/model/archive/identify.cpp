// Classifies a file that is not a model, from its first bytes.
#include <algorithm>

#include <tslex/model.h>
#include "archive.h"
#include "model/words.h"

namespace tslex::TSLEX_RELEASE::model {
namespace {

using namespace detail::saved;

// The name of a zip archive's first member stands 30 bytes into it.
bool startsAsPyTorchsArchive(std::string_view head) {
  constexpr std::size_t kNameOffset = 30;
  const std::string_view name = head.substr(std::min(kNameOffset, head.size()), 300);
  const std::string_view path = name.substr(std::min(name.find('/'), name.size()));
  return path.starts_with("/data.pkl") || path.starts_with("/data/0") ||
         path.starts_with("/version") || path.starts_with("/extra/") || path.starts_with("/.data/");
}

bool isWebPage(std::string_view head) {
  const std::string start = lowerCased(head.substr(std::min(head.find('<'), head.size()), 16));
  return head.find_first_not_of(" \t\r\n\xEF\xBB\xBF") == head.find('<') &&
         (start.starts_with("<!doctype html") || start.starts_with("<html") ||
          start.starts_with("<?xml"));
}

bool isWideText(std::string_view head) {
  const auto isZero = [&](std::size_t at) { return head[at] == '\0'; };
  return head.starts_with("\xFF\xFE") || head.starts_with("\xFE\xFF") ||
         (head.size() >= 4 && isZero(0) == isZero(2) && isZero(1) == isZero(3) &&
          isZero(0) != isZero(1));
}

// Whether over 10% of the bytes are unprintable. printable() adds three bytes for each.
bool isMostlyUnprintable(std::string_view head) {
  return 10 * (detail::printable(head, "\t\n\v\f\r").size() - head.size()) >
         3 * std::max<std::size_t>(head.size(), 20);
}

}  // namespace

NotAModel identify(std::string_view head) {
  if (head.starts_with("PK\3\4")) {
    return {startsAsPyTorchsArchive(head) ? FileKind::BrokenModel : FileKind::OtherArchive,
            "a truncated archive: the index at its end is missing"};
  }
  if (head.empty()) {
    return {FileKind::BrokenDownload, "an empty file, not a zip archive"};
  }
  if (head.starts_with("version https://git-lfs.github.com/spec/")) {
    return {FileKind::BrokenDownload,
            "a Git LFS pointer in place of the model; run `git lfs pull` to download it"};
  }
  if (isWebPage(head)) {
    return {FileKind::BrokenDownload,
            "a web page in place of the model; download the file itself, signing in if need be"};
  }
  if (head.size() >= 2 && head[0] == '\x80' && head[1] >= 2 && head[1] <= 5) {
    return {FileKind::Checkpoint, "a pickled checkpoint, with no TorchScript in it"};
  }
  if (head.size() >= 8 && head.substr(4, 4) == "PTMF") {
    return {FileKind::Flatbuffer, "a flatbuffer model, whose bytecode tslex does not read"};
  }
  if (isWideText(head)) {
    return {FileKind::Binary, "UTF-16 or UTF-32 text; save it as UTF-8"};
  }
  if (isMostlyUnprintable(head)) {
    return {FileKind::Binary, "a binary file, not TorchScript or a saved model"};
  }
  return {FileKind::Text, "not a saved model: it is not a zip archive"};
}

}  // namespace tslex::TSLEX_RELEASE::model
