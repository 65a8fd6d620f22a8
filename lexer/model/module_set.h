// The Python modules that have a code member in an archive.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <string_view>

#include <tslex/core/compiler.h>
#include "archive.h"

namespace tslex::TSLEX_RELEASE::detail::saved {

// Like PyTorch, it ignores case, and takes a dot in a module's name for a slash.
class ModuleSet {
 public:
  // `path` is below the folder of code, with no `.py`.
  void add(std::string_view path) { paths_.insert(lowerCased(path)); }

  // The size of the longest module that is the whole text or ends at a dot in it, or 0. It reads
  // only as far as some module matches, so a long line costs no more than a short one.
  std::size_t longestAt(std::string_view text) const {
    std::size_t longest = 0;
    for (std::string path; path.size() <= text.size(); path += '/') {
      const std::string_view rest = text.substr(path.size());
      path += lowerCased(rest.substr(0, rest.find('.')));
      const auto next = paths_.lower_bound(path);
      if (next == paths_.end() || !next->starts_with(path)) {
        break;
      }
      longest = next->size() == path.size() ? path.size() : longest;
    }
    return longest;
  }

  bool contains(std::string_view module) const {
    return !module.empty() && longestAt(module) == module.size();
  }

 private:
  std::set<std::string> paths_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
