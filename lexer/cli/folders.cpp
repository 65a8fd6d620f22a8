#include "folders.h"

#include <dirent.h>
#include <fnmatch.h>

#include <algorithm>
#include <cerrno>
#include <filesystem>
#include <memory>
#include <string_view>
#include <system_error>

namespace tslex::cli {
namespace {

namespace fs = std::filesystem;

// A glob with a slash is for the path below the folder, and any other for the file's name.
bool isExplicit(const std::string& relative, const std::vector<std::string>& globs) {
  const char* const name = relative.c_str() + (relative.rfind('/') + 1);
  return relative.ends_with(".ir") ||
         std::any_of(globs.begin(), globs.end(), [&](const std::string& glob) {
           const bool hasSlash = glob.find('/') != std::string::npos;
           return fnmatch(glob.c_str(), hasSlash ? relative.c_str() : name, 0) == 0;
         });
}

// With readdir, because libstdc++'s directory_iterator ends the program when memory runs out.
void addFolder(const std::string& top, const std::vector<std::string>& globs,
               std::vector<Input>& inputs) {
  for (std::vector<std::string> pending = {""}; !pending.empty();) {
    const std::string below = std::move(pending.back());
    pending.pop_back();
    const std::string folder = top + below;
    const auto close = [](DIR* listing) { closedir(listing); };
    const std::unique_ptr<DIR, decltype(close)> listing(opendir(folder.c_str()));
    while (const dirent* entry = listing ? (errno = 0, readdir(listing.get())) : nullptr) {
      const std::string_view name = entry->d_name;
      const std::string relative = below + entry->d_name;
      const fs::path path = top + relative;
      std::error_code unreadable;  // Opening the file will say so.
      const fs::file_status status = entry->d_type == DT_REG
                                         ? fs::file_status(fs::file_type::regular)
                                         : fs::status(path, unreadable);
      if (!fs::is_directory(status) && !fs::is_other(status)) {
        inputs.push_back({path, isExplicit(relative, globs), {}});
      } else if (fs::is_directory(status) && name != "." && name != ".." &&
                 !fs::is_symlink(path, unreadable)) {  // A symlink could form a cycle.
        pending.push_back(relative + '/');
      }
    }
    if (errno != 0) {
      inputs.push_back({folder, true, std::generic_category().message(errno)});
    }
  }
}

}  // namespace

std::vector<Input> expandFolders(const Selection& selection) {
  std::vector<Input> inputs;
  for (const std::string& path : selection.paths) {
    if (std::error_code error; path == "-" || !fs::is_directory(path, error)) {
      inputs.push_back({path, true, {}});
      continue;
    }
    const auto before = static_cast<std::ptrdiff_t>(inputs.size());
    addFolder(path.ends_with('/') ? path : path + '/', selection.globs, inputs);
    if (inputs.begin() + before == inputs.end()) {
      inputs.push_back({path, true, "a folder with no file in it"});
    }
    std::sort(inputs.begin() + before, inputs.end(),
              [](const Input& left, const Input& right) { return left.path < right.path; });
  }
  return inputs;
}

std::string describePassedOver(std::size_t count) {
  return count == 0 ? ""
                    : "Passed over " + std::to_string(count) +
                          (count == 1 ? " file that is" : " files that are") +
                          " not a TorchScript model or graph. Use --include GLOB to read others.\n";
}

}  // namespace tslex::cli
