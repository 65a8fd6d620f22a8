// Shortcuts for LibTorch's slow helpers on the path of loading a model. Each takes the common case
// and leaves every other to LibTorch's own definition.
#include <torch/csrc/jit/frontend/source_range.h>

#include <cstddef>
#include <string>

#include "prebuilt.h"

namespace torch::jit {
namespace {

using tslex::frontend::prebuilt;

// Whether the cord is one piece, which holds this offset.
bool isInOnlyPiece(const StringCordView& cord, size_t offset) {
  return offset < cord.size() && cord.piece(0).size() == cord.size();
}

}  // namespace

// Source's constructor finds the line starts with this.
size_t StringCordView::find(const std::string& tok, size_t start) const {
  if (tok.size() == 1 && isInOnlyPiece(*this, start)) {
    return std::string_view(piece(0).data(), size()).find(tok[0], start);
  }
  return (this->*prebuilt<&StringCordView::find>())(tok, start);
}

// Each SourceRange that is made from offsets calls this, as do those in a model's debug records.
StringCordView::Iterator StringCordView::iter_for_pos(size_t pos) const {
  if (isInOnlyPiece(*this, pos)) {
    return {this, 0, pos, size() - pos};
  }
  return (this->*prebuilt<&StringCordView::iter_for_pos>())(pos);
}

}  // namespace torch::jit
