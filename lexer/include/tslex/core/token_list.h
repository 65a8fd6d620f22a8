// Tokens in three columns, nine bytes each.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <iterator>
#include <memory>
#include <utility>
#include <vector>

#include "compiler.h"
#include "token_kinds.h"

namespace tslex::TSLEX_RELEASE {
namespace detail::bulk {

class Writer;

// A kind in one byte: punctuation as it is, and the enumerators from 0x80 up.
constexpr std::uint8_t codeOf(int kind) {
  return static_cast<std::uint8_t>(kind - (kind >> 8 << 7));
}
constexpr int kindOf(std::uint8_t code) {
  return code + (code & 0x80);
}
static_assert(kindOf(codeOf(kKinds[std::size(kKinds) - 1].kind)) ==
              kKinds[std::size(kKinds) - 1].kind);

}  // namespace detail::bulk

// Keeps its memory from one use to the next. It does not refer to the text.
class TokenList {
 public:
  // The token's text is the bytes [start, end).
  struct Token {
    int kind;
    std::uint32_t start;
    std::uint32_t end;

    bool operator==(const Token& other) const {
      return kind == other.kind && start == other.start && end == other.end;
    }
  };

  class Iterator {
   public:
    using iterator_category = std::input_iterator_tag;
    using value_type = Token;
    using difference_type = std::ptrdiff_t;
    using pointer = void;
    using reference = Token;

    Iterator() = default;
    Iterator(const TokenList* list, std::size_t index) : list_(list), index_(index) {}

    Token operator*() const { return (*list_)[index_]; }
    Iterator& operator++() {
      ++index_;
      return *this;
    }
    Iterator operator++(int) { return {list_, index_++}; }  // NOLINT(cert-dcl21-cpp)
    bool operator==(const Iterator& other) const { return index_ == other.index_; }
    bool operator!=(const Iterator& other) const { return index_ != other.index_; }

   private:
    const TokenList* list_ = nullptr;
    std::size_t index_ = 0;
  };

  TokenList() = default;
  TokenList(TokenList&& other) noexcept { *this = std::move(other); }
  TokenList& operator=(TokenList&& other) noexcept {
    codes_.swap(other.codes_);
    starts_.swap(other.starts_);
    ends_.swap(other.ends_);
    indents_.swap(other.indents_);
    std::swap(size_, other.size_);
    std::swap(capacity_, other.capacity_);
    return *this;
  }

  std::size_t size() const { return size_; }
  bool empty() const { return size_ == 0; }
  std::size_t capacity() const { return capacity_; }

  Token operator[](std::size_t index) const {
    return {detail::bulk::kindOf(codes_[index]), starts_[index], ends_[index]};
  }
  Iterator begin() const { return {this, 0}; }
  Iterator end() const { return {this, size_}; }

 private:
  friend class detail::bulk::Writer;

  // From malloc, because realloc can grow a large column without copying it.
  struct Free {
    void operator()(void* memory) const { std::free(memory); }
  };
  template <class Value>
  using Column = std::unique_ptr<Value[], Free>;

  Column<std::uint8_t> codes_;
  Column<std::uint32_t> starts_;
  Column<std::uint32_t> ends_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  // Lent to the tokenizer, so that a reused list allocates nothing.
  std::vector<std::size_t> indents_;
};

}  // namespace tslex::TSLEX_RELEASE
