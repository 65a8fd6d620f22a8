// Fills a TokenList.
#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <vector>

#include "compiler.h"
#include "token_list.h"

namespace tslex::TSLEX_RELEASE::detail::bulk {

// Where the next token goes. A local copy stays in registers.
struct Tail {
  std::uint8_t* codes;
  std::uint32_t* starts;
  std::uint32_t* ends;
  std::size_t size;

  TSLEX_INLINE void push(int kind, std::size_t start, std::size_t end) {
    starts[size] = static_cast<std::uint32_t>(start);
    ends[size] = static_cast<std::uint32_t>(end);
    codes[size++] = codeOf(kind);
  }
};

class Writer {
 public:
  explicit Writer(TokenList& list) : list_(list) { list.size_ = 0; }

  // Makes room for `count` more tokens. What is pushed counts once it is committed.
  TSLEX_INLINE Tail reserve(std::size_t count) {
    if (TSLEX_UNLIKELY(list_.size_ + count > list_.capacity_)) {
      grow(list_.size_ + count);
    }
    return {list_.codes_.get(), list_.starts_.get(), list_.ends_.get(), list_.size_};
  }

  TSLEX_INLINE void commit(const Tail& tail) { list_.size_ = tail.size; }

  std::vector<std::size_t>& spareIndents() { return list_.indents_; }

 private:
  // Grows by 10%, so that the list stays under ten bytes per token.
  TSLEX_COLD void grow(std::size_t needed) {
    const std::size_t capacity = needed + needed / 10;
    resize(list_.codes_, capacity);
    resize(list_.starts_, capacity);
    resize(list_.ends_, capacity);
    list_.capacity_ = capacity;
  }

  template <class Value>
  static void resize(TokenList::Column<Value>& column, std::size_t capacity) {
    Value* const old = column.release();
    auto* const grown = static_cast<Value*>(std::realloc(old, capacity * sizeof(Value)));
    column.reset(grown != nullptr ? grown : old);
    if (grown == nullptr) {
      throw std::bad_alloc();
    }
  }

  TokenList& list_;
};

}  // namespace tslex::TSLEX_RELEASE::detail::bulk
