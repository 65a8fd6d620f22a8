// Findings and failures, for people or as JSON. Nothing from the input reaches either unescaped.
#pragma once

#include <tslex/model.h>

#include <cstdio>
#include <exception>
#include <string>
#include <string_view>
#include <vector>

namespace tslex::cli {

enum class Format { Text, JsonLines };

// In ASCII, so that no control character is left raw. A byte that is not UTF-8 becomes U+FFFD.
std::string asJson(std::string_view text);

// As text, each finding is FILE:LINE:COLUMN and its message, then the line and a caret. There is
// colour if `destination` is a terminal.
std::string render(const std::string& file, const model::Report& report, Format format,
                   std::FILE* destination);

std::string render(const std::string& file, const std::vector<model::Renaming>& renamings,
                   Format format);

std::string causeIn(const std::exception& error);

std::string renderFailure(const std::string& file, const std::string& cause);

bool hasFinding(const model::Report& report, std::string_view rule);

}  // namespace tslex::cli
