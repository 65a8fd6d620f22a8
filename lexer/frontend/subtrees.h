// Makes the nodes of PyTorch's tree. A node's range is its own, widened to those of its children.
#pragma once

#include <torch/csrc/jit/frontend/tree.h>
#include <tslex/torch/in_place.h>

#include <algorithm>
#include <cstdint>
#include <string_view>
#include <utility>

#include "pooled_tree.h"

namespace tslex::frontend {

struct Span {
  std::uint32_t start;
  std::uint32_t end;
};

// With its range at hand, which the tree gives only through a virtual call.
struct Subtree {
  jit::TreeRef tree;
  Span span;
};

class SubtreeMaker {
 public:
  SubtreeMaker(const std::shared_ptr<jit::Source>& source, std::string_view text,
               std::size_t expectedBytes)
      : pool_(source, expectedBytes),
        origin_(source, 0, 0),
        cord_(source->text_str()),
        text_(text),
        isContiguous_(!text.empty() && cord_.piece(0).size() == text.size()) {}

  Subtree leaf(int kind, Span span) { return finish(new (pool_) Leaf(kind, origin_), span); }

  // A node over one string.
  Subtree holding(int kind, Span span, std::string_view text) {
    return node(kind, span, Subtree{own(new (pool_) Atom(text)), span});
  }

  // Moves from the children.
  template <class... Children>
  Subtree node(int kind, Span span, Children&&... children) {
    auto* const branch = new (pool_) Branch(kind, origin_);
    (widen(span, children.span), ...);
    Subtree result = finish(branch, span);
    (branch->children.push_back(std::move(children.tree)), ...);
    return result;
  }

  // A TK_LIST of those that have a tree, among every `step`th from `first` on. Moves from them.
  template <class Child>
  Subtree list(Span span, Child* first, Child* end, std::ptrdiff_t step = 1) {
    if (first >= end) {
      return leaf(jit::TK_LIST, span);
    }
    auto* const branch = new (pool_) Branch(jit::TK_LIST, origin_);
    Subtree result{own(branch), span};
    for (std::ptrdiff_t at = 0; at < end - first; at += step) {
      if (first[at].tree) {
        widen(result.span, first[at].span);
        branch->children.push_back(std::move(first[at].tree));
      }
    }
    place(*branch, result.span);
    return result;
  }

  static Subtree of(jit::TreeRef tree) {
    const Span span{static_cast<std::uint32_t>(tree->range().start()),
                    static_cast<std::uint32_t>(tree->range().end())};
    return {std::move(tree), span};
  }

 private:
  static jit::TreeRef own(jit::Tree* tree) { return jit::TreeRef::unsafe_steal_from_new(tree); }

  static void widen(Span& span, Span other) {
    span = {std::min(span.start, other.start), std::max(span.end, other.end)};
  }

  void place(Leaf& tree, Span span) const {
    using detail::dropin::setRange;
    if (isContiguous_) {
      setRange(tree.mutableRange(), cord_, text_, span.start, span.end);
    } else {
      setRange(tree.mutableRange(), cord_.iter_for_pos(span.start), span.start, span.end);
    }
  }

  Subtree finish(Leaf* tree, Span span) const {
    Subtree result{own(tree), span};
    place(*tree, span);
    return result;
  }

  Pool pool_;
  jit::SourceRange origin_;
  const jit::StringCordView& cord_;
  std::string_view text_;
  bool isContiguous_;
};

}  // namespace tslex::frontend
