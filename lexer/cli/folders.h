// From the paths on the command line to files.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace tslex::cli {

struct Selection {
  std::vector<std::string> paths;
  std::vector<std::string> globs;
};

struct Input {
  std::string path;
  bool isExplicit;      // If not, it was only found in a folder, and counts if it is a model.
  std::string failure;  // Why it cannot be read, if that is known already.
};

// Replaces each folder by the files under it, in order of name.
std::vector<Input> expandFolders(const Selection& selection);

// A line for standard error, or nothing if the count is 0.
std::string describePassedOver(std::size_t count);

}  // namespace tslex::cli
