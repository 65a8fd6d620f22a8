// Finds which of some names a text starts with, in one binary search.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <utility>
#include <vector>

#include <tslex/core/compiler.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

class NameTable {
 public:
  NameTable() = default;

  // The views must outlive the table.
  explicit NameTable(std::vector<std::string_view> names) : names_(std::move(names)) {
    std::sort(names_.begin(), names_.end());
    names_.erase(std::unique(names_.begin(), names_.end()), names_.end());
    for (const std::string_view name : names_) {
      prefixes_.push_back(longestPrefix(name, prefixes_.size()));
      longest_ = std::max(longest_, name.size());
    }
  }

  bool empty() const { return names_.empty(); }
  std::size_t longest() const { return longest_; }

  // Of the names that the text starts with, the longest for which `accept(name)` holds, or nothing.
  template <class Accept>
  std::string_view findAt(std::string_view text, Accept accept) const {
    const auto after = std::upper_bound(names_.begin(), names_.end(), text);
    std::size_t number = longestPrefix(text, static_cast<std::size_t>(after - names_.begin()));
    while (number > 0 && !accept(names_[number - 1])) {
      number = prefixes_[number - 1];
    }
    return number > 0 ? names_[number - 1] : std::string_view();
  }

 private:
  // Names are numbered from 1, and 0 is none. Whatever name a text starts with is also a prefix of
  // `predecessor`, the last name that sorts before the text.
  std::size_t longestPrefix(std::string_view text, std::size_t predecessor) const {
    const std::string_view name = predecessor > 0 ? names_[predecessor - 1] : "";
    const auto common = static_cast<std::size_t>(
        std::mismatch(name.begin(), name.end(), text.begin(), text.end()).first - name.begin());
    while (predecessor > 0 && names_[predecessor - 1].size() > common) {
      predecessor = prefixes_[predecessor - 1];
    }
    return predecessor;
  }

  std::vector<std::string_view> names_;
  std::vector<std::size_t> prefixes_;  // For each name, the longest other that it starts with.
  std::size_t longest_ = 0;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
