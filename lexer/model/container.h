// Where an archive keeps its code, pickles and weights, and whether PyTorch can get at them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>
#include "archive.h"
#include "findings.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// Unpacked, of all code and of all pickles.
inline constexpr std::uint64_t kLargestTotal = std::uint64_t{1} << 30;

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
};

// Whether a member is TorchScript code, whatever the root folder is.
bool isCode(std::string_view member);

// Throws NotAModel unless the archive is, or once was, a model. Throws Refusal past the limits.
void requireModel(const Archive& archive);

// nullopt if PyTorch would give up before it reads a pickle. The findings then say why.
std::optional<Layout> readLayout(const Archive& archive, Findings& findings);

// The bytes of a member that PyTorch reads, or else a finding. Throws Refusal past the limit.
std::optional<std::string> readNeeded(const Archive& archive, std::string_view path,
                                      Findings& findings);

// Reports encryption or an unsupported compression method, without reading the member. Returns
// whether it exists.
bool checkIfPresent(const Archive& archive, std::string_view path, Findings& findings);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
