// From a path on the command line to the tokens of each text in it.
#pragma once

#include <absl/functional/function_ref.h>
#include <absl/status/status.h>
#include <tslex/tokenize.h>

#include <string>
#include <vector>

#include "source.h"

namespace tslex::cli {

// A path to read, unless `status` already says why it cannot be.
struct Input {
  std::string path;
  absl::Status status;
};

// Replaces each folder by the .py, .ir, .pt and .ptl files under it, in order of name.
std::vector<Input> expandFolders(const std::vector<std::string>& paths);

// The path `-` is standard input.
std::string displayName(const std::string& path);

using LexedVisitor = absl::FunctionRef<void(const Source&, const PlacedError&)>;

// Fills `tokens` and calls `visit` for the file, or for each code member of an archive. The status
// says why something could not be read, or is no text at all.
absl::Status lexInput(const std::string& path, TokenList& tokens, LexedVisitor visit);

}  // namespace tslex::cli
