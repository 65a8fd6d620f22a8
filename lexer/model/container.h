// Where an archive keeps its code, pickles and weights, and whether PyTorch can get at them.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>
#include "archive.h"
#include "findings.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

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

// Empty if PyTorch would give up before it reads a pickle. The findings then say why.
std::optional<Layout> readLayout(const Archive& archive, Findings& findings);

// The bytes of a member that PyTorch reads, or else a finding. Throws Refusal past the limit.
std::optional<std::string> readNeeded(const Archive& archive, std::string_view path,
                                      Findings& findings);

// The same checks for a member that PyTorch reads and tslex does not. False if it is missing.
bool checkUnread(const Archive& archive, std::string_view path, Findings& findings);

}  // namespace tslex::TSLEX_RELEASE::detail::saved
