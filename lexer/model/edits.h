// Replacements in a text or a pickle.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include <tslex/core/compiler.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

struct Range {
  std::size_t start;
  std::size_t end;
};

class Edits {
 public:
  // Ranges must not overlap. An empty one inserts, before any replacement that starts there.
  void replace(Range range, std::string text) { edits_.push_back({range, std::move(text), 0}); }

  bool empty() const { return edits_.empty(); }

  std::string applyTo(std::string_view original) {
    std::stable_sort(edits_.begin(), edits_.end(), [](const Edit& left, const Edit& right) {
      return std::pair(left.range.start, left.range.end) <
             std::pair(right.range.start, right.range.end);
    });
    std::string result;
    std::size_t copied = 0;
    for (Edit& edit : edits_) {
      result += original.substr(copied, edit.range.start - copied);
      edit.newStart = result.size();
      result += edit.text;
      copied = edit.range.end;
    }
    return result.append(original.substr(copied));
  }

  // After applyTo(), where an offset of the original has gone. Inserted text goes with what
  // follows.
  std::size_t moved(std::size_t offset) const {
    const auto after = std::partition_point(
        edits_.begin(), edits_.end(), [&](const Edit& edit) { return edit.range.start < offset; });
    if (after == edits_.begin()) {
      return offset;
    }
    const Edit& last = after[-1];
    return last.newStart + last.text.size() + offset - std::min(offset, last.range.end);
  }

 private:
  struct Edit {
    Range range;
    std::string text;
    std::size_t newStart;
  };

  std::vector<Edit> edits_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::saved
