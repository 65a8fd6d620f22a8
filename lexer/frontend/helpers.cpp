// Shortcuts for LibTorch's slow helpers on the parsers' path. Each takes the common case and
// leaves every other to LibTorch's own definition.
#include <torch/csrc/jit/frontend/lexer.h>

#include <array>
#include <cstddef>
#include <optional>
#include <string>

#include "prebuilt.h"

namespace torch::jit {
namespace {

using tslex::frontend::prebuilt;

// Whether the cord is one piece, which holds this offset.
bool isInOnlyPiece(const StringCordView& cord, size_t offset) {
  return offset < cord.size() && cord.piece(0).size() == cord.size();
}

// LibTorch's answers, in an array where it has a hash map.
class Precedences {
 public:
  using Lookup = bool (SharedParserData::*)(int, int*);

  Precedences(SharedParserData& data, Lookup lookup) {
    for (int kind = 0; kind < kKindCount; ++kind) {
      if (int precedence = 0; (data.*lookup)(kind, &precedence)) {
        byKind_[kind] = precedence;
      }
    }
  }

  bool find(int kind, int* precedence) const {
    if (kind < 0 || kind >= kKindCount || !byKind_[kind]) {
      return false;
    }
    *precedence = *byKind_[kind];
    return true;
  }

 private:
#define TSLEX_COUNT(kind, name, spelling) +1  // NOLINT(bugprone-macro-parentheses)
  static constexpr int kKindCount = TK_DUMMY_START + 1 TC_FORALL_TOKEN_KINDS(TSLEX_COUNT);
#undef TSLEX_COUNT

  std::array<std::optional<int>, kKindCount> byKind_;
};

}  // namespace

// Source's constructor finds the line starts with this.
size_t StringCordView::find(const std::string& tok, size_t start) const {
  if (tok.size() == 1 && isInOnlyPiece(*this, start)) {
    return std::string_view(piece(0).data(), size()).find(tok[0], start);
  }
  static const auto kPrebuilt = prebuilt(&StringCordView::find);
  return (this->*kPrebuilt)(tok, start);
}

// Each node of a tree makes a SourceRange with this for each of its children.
StringCordView::Iterator StringCordView::iter_for_pos(size_t pos) const {
  if (isInOnlyPiece(*this, pos)) {
    return {this, 0, pos, size() - pos};
  }
  static const auto kPrebuilt = prebuilt(&StringCordView::iter_for_pos);
  return (this->*kPrebuilt)(pos);
}

bool SharedParserData::isUnary(int kind, int* prec) {
  static const Precedences kUnary(*this, prebuilt(&SharedParserData::isUnary));
  return kUnary.find(kind, prec);
}

bool SharedParserData::isBinary(int kind, int* prec) {
  static const Precedences kBinary(*this, prebuilt(&SharedParserData::isBinary));
  return kBinary.find(kind, prec);
}

}  // namespace torch::jit
