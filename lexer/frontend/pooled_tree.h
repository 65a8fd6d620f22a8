// PyTorch's Tree, allocated from a pool.
//
// PyTorch's own nodes each take a malloc, and an atomic increment and decrement of the Source's
// reference count. These share one allocation and one reference with their neighbours.
#pragma once

#include <torch/csrc/jit/frontend/tree.h>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <string>
#include <utility>

namespace tslex::frontend {

namespace jit = torch::jit;

// A bump allocator. Each of its blocks keeps the Source alive, and is freed by whichever thread
// frees the last node in it, so the nodes can outlive the pool.
class Pool {
 public:
  // `expectedBytes` only sizes the blocks, so that a small tree does not hold a large one.
  Pool(const std::shared_ptr<jit::Source>& source, std::size_t expectedBytes)
      : source_(source), blockSize_(std::clamp(expectedBytes, kSmallestBlock, kLargestBlock)) {}
  Pool(const Pool&) = delete;
  ~Pool() { retireBlock(); }

  void* allocate(std::size_t size) {
    if (static_cast<std::size_t>(end_ - next_) < sizeof(Header) + size) {
      startBlock();
    }
    void* const object = new (next_) Header{block_} + 1;
    next_ += sizeof(Header) + size;
    ++allocated_;
    return object;
  }

  static void free(void* object) { release((static_cast<Header*>(object) - 1)->block, 1); }

 private:
  static constexpr std::size_t kSmallestBlock = 1024;
  static constexpr std::size_t kLargestBlock = 32768;

  struct Block {
    // While the block is being filled, more than it can hold, so that allocating is not atomic.
    std::atomic<std::size_t> live;
    std::shared_ptr<jit::Source> source;
  };
  struct Header {
    Block* block;
  };

  static void release(Block* block, std::size_t count) {
    if (block->live.fetch_sub(count, std::memory_order_acq_rel) == count) {
      block->~Block();
      ::operator delete(block);
    }
  }

  void retireBlock() {
    if (block_ != nullptr) {
      release(block_, kLargestBlock - allocated_);
    }
  }

  [[gnu::noinline]] void startBlock() {
    char* const memory = static_cast<char*>(::operator new(blockSize_));
    retireBlock();
    block_ = new (memory) Block{{kLargestBlock}, source_};
    allocated_ = 0;
    next_ = memory + sizeof(Block);
    end_ = memory + blockSize_;
  }

  const std::shared_ptr<jit::Source>& source_;
  std::size_t blockSize_;
  Block* block_ = nullptr;
  std::size_t allocated_ = 0;
  char* next_ = nullptr;
  char* end_ = nullptr;
};

struct PooledTree : jit::Tree {
  using Tree::Tree;

  // NOLINTBEGIN(cert-dcl54-cpp, misc-new-delete-overloads): there is no other way to allocate one.
  static void* operator new(std::size_t size, Pool& pool) { return pool.allocate(size); }
  static void operator delete(void* object, Pool& /*pool*/) { Pool::free(object); }
  static void operator delete(void* object) { Pool::free(object); }
  // NOLINTEND(cert-dcl54-cpp, misc-new-delete-overloads)
};

// In place of jit::String.
class Atom final : public PooledTree {
 public:
  explicit Atom(std::string_view text) : PooledTree(jit::TK_STRING), value_(text) {}

  const std::string& stringValue() const override { return value_; }

 private:
  std::string value_;
};

// In place of a jit::Compound with no children.
class Leaf : public PooledTree {
 public:
  // The range is copied bytewise and never destroyed: it borrows the block's reference to the
  // Source. A copy that is made of it takes a reference of its own, as usual.
  Leaf(int kind, const jit::SourceRange& range) : PooledTree(kind) {
    std::memcpy(storage_, static_cast<const void*>(&range), sizeof range);
  }

  jit::SourceRange& mutableRange() {
    return *std::launder(reinterpret_cast<jit::SourceRange*>(storage_));
  }
  const jit::SourceRange& range() const final { return const_cast<Leaf*>(this)->mutableRange(); }
  bool isAtom() const final { return false; }

  jit::TreeRef map(const std::function<jit::TreeRef(jit::TreeRef)>& function) final {
    jit::TreeList mapped;
    for (const jit::TreeRef& child : trees()) {
      mapped.push_back(function(child));
    }
    return jit::Compound::create(kind(), range(), std::move(mapped));
  }

 private:
  alignas(jit::SourceRange) unsigned char storage_[sizeof(jit::SourceRange)];
};

// In place of any other jit::Compound.
struct Branch final : Leaf {
  using Leaf::Leaf;

  const jit::TreeList& trees() const override { return children; }

  jit::TreeList children;
};

}  // namespace tslex::frontend
