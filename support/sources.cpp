#include "sources.h"

#include <torch/csrc/jit/frontend/source_range.h>

#include <algorithm>

#include "exact_buffer.h"

namespace tslex::support {
namespace {

using torch::jit::Source;
using torch::jit::StringCordView;
using Piece = decltype(StringCordView().piece(0));

Piece asPiece(std::string_view text) {
  return Piece(text.data(), text.size());  // Explicit before LibTorch 2.6.
}

// Keeps the buffers that a source views alive as long as the source.
struct Owner {
  std::vector<ExactBuffer> buffers;
  std::optional<Source> source;
};

}  // namespace

SourcePtr copiedSource(std::string_view text) {
  return std::make_shared<Source>(asPiece(text));
}

SourcePtr unterminatedSource(std::string_view text) {
  const auto owner = std::make_shared<Owner>();
  const Piece view = asPiece(owner->buffers.emplace_back(text).view());
  return {owner, &owner->source.emplace(view, std::decay_t<decltype(owner->source->filename())>(),
                                        0, nullptr, Source::DONT_COPY)};
}

SourcePtr cordSource(std::string_view text, std::vector<std::size_t> cuts) {
  const auto owner = std::make_shared<Owner>();
  cuts.push_back(text.size());
  std::sort(cuts.begin(), cuts.end());
  std::vector<Piece> pieces;
  std::size_t start = 0;
  for (const std::size_t cut : cuts) {
    // LibTorch's own cord code cannot step over an empty piece.
    if (cut > start && cut <= text.size()) {
      pieces.push_back(
          asPiece(owner->buffers.emplace_back(text.substr(start, cut - start)).view()));
      start = cut;
    }
  }
  return {owner, &owner->source.emplace(StringCordView(std::move(pieces), {}))};
}

std::vector<std::size_t> cutsEvery(std::size_t pieceSize, std::string_view text) {
  std::vector<std::size_t> cuts;
  for (std::size_t cut = pieceSize; cut < text.size(); cut += pieceSize) {
    cuts.push_back(cut);
  }
  return cuts;
}

}  // namespace tslex::support
