// What the two recursive-descent grammars share: taking tokens, adding nodes and failing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

#include <tslex/core/compiler.h>
#include <tslex/syntax/tree.h>
#include "literals.h"

namespace tslex::TSLEX_RELEASE::detail::grammar {

using syntax::Node;
using syntax::NodeKind;

// Thrown at the first error.
struct Failure {
  enum class Cause {
    // `at` is a token.
    OutOfTokens,  // The lexer has stopped here.
    Unexpected,
    NoDefinition,
    NoAssignment,
    Escape,
    TooDeep,
    AfterEllipsis,
    DefaultBeforeEllipsis,
    // `at` is a node.
    TypeCommentLength,
    ComprehensionAmongItems,
    AnnotatedTargets,
    AugmentedTargets,
  };

  Cause cause;
  std::size_t at;
  int expectedKind = 0;
};

inline std::string describeDepthLimit(std::size_t levels) {
  return "nested deeper than tslex's limit of " + std::to_string(levels) + " levels";
}

// Where the script grammar is about to expect a name, and the start of a function's body.
enum class Site { Class, Member, Function, Parameter, Body, Operand, Attribute, Alias };

// A reader that takes a text as PyTorch does. Another may lex the current token anew at a Site.
struct StrictReader {
  static constexpr bool kRefusesEscapes = true;
  static void arriveAt(Site /*site*/) {}
};

// A grammar takes its tokens from a reader such as this one, for tokens that are all there.
template <class Tokens>
class ListReader : public StrictReader {
 public:
  ListReader(std::string_view text, const Tokens& tokens)
      : text_(text), tokens_(tokens), count_(tokens.size()), kind_(kindAt(0)) {}

  int kind() const { return kind_; }
  int nextKind() const { return kindAt(index_ + 1); }
  std::uint32_t index() const { return static_cast<std::uint32_t>(index_); }
  std::string_view spelling() const {
    return text_.substr(tokens_[index_].start, tokens_[index_].end - tokens_[index_].start);
  }
  TSLEX_INLINE void advance() { kind_ = kindAt(++index_); }

 private:
  TSLEX_INLINE int kindAt(std::size_t index) const {
    if (TSLEX_UNLIKELY(index >= count_)) {
      runOut();
    }
    return tokens_[index].kind;
  }
  [[noreturn]] TSLEX_COLD void runOut() const {
    throw Failure{Failure::Cause::OutOfTokens, count_};
  }

  std::string_view text_;
  const Tokens& tokens_;
  std::size_t count_;
  std::size_t index_ = 0;
  int kind_;
};

template <class Reader, class Nodes>
class Descent {
 public:
  Descent(Reader reader, Nodes& nodes, std::size_t deepestNesting)
      : reader_(std::move(reader)), nodes_(nodes), levelsLeft_(deepestNesting) {}

  // Where a node starts.
  struct Mark {
    std::uint32_t token;
    std::uint32_t node;
  };

  // Bounds the recursion.
  class Nested {
   public:
    explicit Nested(Descent& owner) : levelsLeft_(owner.levelsLeft_) {
      if (TSLEX_UNLIKELY(levelsLeft_-- == 0)) {
        owner.failHere(Failure::Cause::TooDeep);
      }
    }
    ~Nested() { ++levelsLeft_; }

   private:
    std::size_t& levelsLeft_;
  };

  Reader& reader() { return reader_; }
  int kind() const { return reader_.kind(); }
  TSLEX_INLINE void advance() { reader_.advance(); }

  TSLEX_INLINE bool take(int wanted) {
    if (kind() != wanted) {
      return false;
    }
    advance();
    return true;
  }

  TSLEX_INLINE void expect(int wanted) {
    if (TSLEX_UNLIKELY(!take(wanted))) {
      failHere(Failure::Cause::Unexpected, wanted);
    }
  }
  TSLEX_INLINE void expect(std::initializer_list<int> kinds) {
    for (const int wanted : kinds) {
      expect(wanted);
    }
  }
  TSLEX_INLINE void expectName(Site site) {
    reader_.arriveAt(site);
    expect(TK_IDENT);
  }
  void takeString() {
    const bool isRefused =
        Reader::kRefusesEscapes && findRefusedEscape(reader_.spelling()) != std::string_view::npos;
    advance();
    if (isRefused) {
      fail(Failure::Cause::Escape, reader_.index() - 1);
    }
  }
  void expectEnd() {
    take(TK_NEWLINE);
    if (kind() != TK_EOF) {
      failHere(Failure::Cause::Unexpected, TK_EOF);
    }
  }

  Mark mark() const { return {reader_.index(), static_cast<std::uint32_t>(nodes_.size())}; }

  // Adds a node over all the tokens and nodes since the mark.
  TSLEX_INLINE void close(NodeKind nodeKind, Mark start) {
    const Mark end = mark();
    // In place: a copy by way of the stack would be a store-forwarding stall.
    nodes_.emplace_back() = {nodeKind, start.token, end.token, end.node - start.node + 1};
  }
  TSLEX_INLINE void leaf(NodeKind nodeKind, int wanted) {
    const Mark start = mark();
    expect(wanted);
    close(nodeKind, start);
  }
  TSLEX_INLINE void omit() { close(NodeKind::Omitted, mark()); }

  const Node& node(std::size_t index) const { return nodes_[index]; }
  std::size_t lastNode() const { return nodes_.size() - 1; }
  void dropLastNode() { nodes_.pop_back(); }

  [[noreturn]] TSLEX_COLD static void fail(Failure::Cause cause, std::size_t at, int wanted = 0) {
    throw Failure{cause, at, wanted};
  }
  [[noreturn]] TSLEX_COLD void failHere(Failure::Cause cause, int wanted = 0) const {
    fail(cause, reader_.index(), wanted);
  }

 private:
  Reader reader_;
  Nodes& nodes_;
  std::size_t levelsLeft_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::grammar
