// Findings and failures as text for people. Nothing from the input reaches it unescaped.
#pragma once

#include <absl/status/status.h>

#include <cstdio>
#include <string>
#include <vector>

#include "findings.h"
#include "source.h"

namespace tslex::cli {

// Each finding as FILE:LINE:COLUMN and its message, the line and a caret. They must be in order of
// offset. There is colour if `destination` is a terminal.
std::string render(const Source& source, const std::vector<Finding>& findings,
                   std::FILE* destination);

std::string renderFailure(const std::string& path, const absl::Status& status);

}  // namespace tslex::cli
