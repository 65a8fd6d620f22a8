// The TorchScript inside a saved model, which is a zip archive.
#pragma once

#include <absl/status/status.h>

#include <cstdio>
#include <string>
#include <string_view>

#include "source.h"

namespace tslex::cli {

// Visits each code member. Reads nothing else from the file, which must be seekable and stays open.
absl::Status visitArchive(const std::string& name, std::FILE* file, SourceVisitor visit);

absl::Status visitArchive(const std::string& name, std::string_view bytes, SourceVisitor visit);

}  // namespace tslex::cli
