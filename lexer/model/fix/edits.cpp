#include "edits.h"

#include <algorithm>
#include <utility>

#include <tslex/model.h>

namespace tslex::TSLEX_RELEASE::detail::saved {

void Edits::replace(Range range, std::string_view text) {
  constexpr std::size_t kMostEdits = 2'000'000;  // A place takes one or two.
  constexpr std::size_t kMostText = std::size_t{64} << 20;
  if (edits_.size() == kMostEdits || texts_.size() + text.size() > kMostText) {
    throw model::Refusal(
        "one member would need over 1,000,000 edits, or 64 MiB of them; rename what `tslex check` "
        "lists in Python, and export the model again");
  }
  edits_.push_back({static_cast<std::uint32_t>(range.start), static_cast<std::uint32_t>(range.end),
                    static_cast<std::uint32_t>(texts_.size()),
                    static_cast<std::uint32_t>(text.size())});
  texts_ += text;
}

std::string Edits::applyTo(std::string_view original) {
  std::stable_sort(edits_.begin(), edits_.end(), [](const Edit& left, const Edit& right) {
    return std::pair(left.start, left.end) < std::pair(right.start, right.end);
  });
  std::string result;
  result.reserve(original.size() + texts_.size());
  std::size_t copied = 0;
  for (Edit& edit : edits_) {
    if (edit.start < copied) {
      throw model::Refusal("its code can be read in two ways; export the model again");
    }
    result += original.substr(copied, edit.start - copied);
    result.append(texts_, std::exchange(edit.textStart, result.size()), edit.textSize);
    copied = edit.end;
  }
  result += original.substr(copied);
  return result;
}

std::size_t Edits::moved(std::size_t offset) const {
  const auto after = std::partition_point(edits_.begin(), edits_.end(),
                                          [&](const Edit& edit) { return edit.start < offset; });
  if (after == edits_.begin()) {
    return offset;
  }
  const Edit& last = after[-1];
  return last.textStart + last.textSize + offset - std::min<std::size_t>(offset, last.end);
}

}  // namespace tslex::TSLEX_RELEASE::detail::saved
