// Where an archive keeps its code, pickles and weights, and how large they may be.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>
#include "archive.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

inline constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20;
// Unpacked. The code of a large model is a few megabytes.
inline constexpr std::uint64_t kLargestCode = 128 * kMebibyte;
// Of all code, and of all pickles.
inline constexpr std::uint64_t kLargestTotal = 1024 * kMebibyte;

struct PicklePath {
  std::string path;
  std::string weights;  // The folder of its tensors' data.
};

// Paths are below the root folder.
struct Layout {
  std::string code;
  std::vector<PicklePath> data;
  std::vector<PicklePath> constants;
  bool hasBytecode = false;
  bool isPackage = false;
};

// A member that PyTorch asks for.
struct Fetched {
  std::string path;
  const Member* member;  // Null if it is missing.
  Content content = {};
};

template <class Test>
const Member* anyMember(const Archive& archive, Test testOfName) {
  const auto& members = archive.members();
  const auto found = std::find_if(members.begin(), members.end(),
                                  [&](const Member& member) { return testOfName(member.name); });
  return found == members.end() ? nullptr : &*found;
}

// Whether a path's last part is `last`, which starts with a slash.
inline bool isCalled(std::string_view path, std::string_view last) {
  return path == last.substr(1) || path.ends_with(last);
}

// Whether a member is TorchScript code, whatever the root folder is.
bool isCode(std::string_view member);

Layout layoutOf(const Archive& archive);

// These throw Refusal past a limit.
void requireAtMost(std::uint64_t size, std::uint64_t limit, std::string_view what);
Fetched fetch(const Archive& archive, std::string path);

// This also throws NotAModel, unless the archive is, or once was, a model.
void requireModel(const Archive& archive);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
