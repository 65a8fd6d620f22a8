// The scanner's view of a StringCordView, and the way back from a cursor to an iterator.
#pragma once

#include <torch/csrc/jit/frontend/source_range.h>

#include <cstddef>
#include <string>
#include <string_view>

#include "../core/cursor.h"
#include "libtorch_versions.h"

namespace tslex::dropin {

using Cord = torch::jit::StringCordView;

// Reads across pieces. It only ever increments the iterator: `+=` can land on an invalid position.
class CordCursor {
 public:
  explicit CordCursor(const Cord::Iterator& iterator)
      : iterator_(iterator), rest_(standardView(iterator.rest_line())) {}

  int peek() const { return rest_.empty() ? kEnd : static_cast<unsigned char>(rest_.front()); }

  void advance() {
    ++iterator_;
    rest_.remove_prefix(1);
    if (rest_.empty()) {
      rest_ = standardView(iterator_.rest_line());
    }
  }

  std::size_t offset() const { return iterator_.pos(); }
  const Cord::Iterator& iterator() const { return iterator_; }

 private:
  Cord::Iterator iterator_;
  std::string_view rest_;  // The unread part of the current piece.
};

// Up to `size` bytes from `start`. StringCordView::substr would copy every piece's owner.
inline std::string copyText(const Cord& cord, std::size_t start, std::size_t size) {
  std::string text;
  while (text.size() < size && start + text.size() < cord.size()) {
    const std::string_view piece = standardView(cord.iter_for_pos(start + text.size()).rest_line());
    text += piece.substr(0, size - text.size());
  }
  return text;
}

}  // namespace tslex::dropin
