// The line and column of any offset, in constant time.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include "compiler.h"
#include "place.h"

namespace tslex::TSLEX_RELEASE {

// It refers to the text, and takes a fifth as much memory.
class LineIndex {
 public:
  explicit LineIndex(std::string_view text) : text_(text) {
    marks_.reserve(text.size() / kSpacing + 1);
    detail::TextCursor cursor{text};
    Place place;
    for (std::size_t offset = 0; offset <= text.size(); offset += kSpacing) {
      detail::walkTo(cursor, offset, place);
      marks_.push_back({cursor.position, place});
    }
  }

  // An offset inside a character gives the place after it, and one past the end that of the end.
  Place placeOf(std::size_t offset) const {
    offset = std::min(offset, text_.size());
    Mark mark = marks_[offset / kSpacing];
    detail::TextCursor cursor{text_, mark.offset};
    detail::walkTo(cursor, offset, mark.place);
    return mark.place;
  }

 private:
  // By bytes and not by lines, so that a long line is no slower.
  static constexpr std::size_t kSpacing = 128;

  struct Mark {
    std::size_t offset;  // Of the first character at or after a multiple of kSpacing.
    Place place;
  };

  std::string_view text_;
  std::vector<Mark> marks_;
};

}  // namespace tslex::TSLEX_RELEASE
