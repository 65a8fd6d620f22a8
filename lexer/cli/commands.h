#pragma once

#include <tslex/model.h>

#include <string>
#include <vector>

#include "folders.h"
#include "output.h"
#include "report.h"

namespace tslex::cli {

ExitCode printTokens(const Selection& selection, Format format);

ExitCode check(const Selection& selection, Format format, const model::Options& options,
               bool isScript);

ExitCode fix(const std::string& input, const std::string& output, Format format,
             const model::FixOptions& options);

}  // namespace tslex::cli
