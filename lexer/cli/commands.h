#pragma once

#include <string>
#include <vector>

#include "output.h"

namespace tslex::cli {

enum class Format { Text, JsonLines };

ExitCode printTokens(const std::vector<std::string>& paths, Format format);

ExitCode check(const std::vector<std::string>& paths);

}  // namespace tslex::cli
