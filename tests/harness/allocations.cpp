#include "allocations.h"

#include <cstdlib>
#include <new>

namespace {
thread_local tslex::harness::Allocations total;
}

tslex::harness::Allocations tslex::harness::allocationsSoFar() {
  return total;
}

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++total.count;
  total.bytes += size;
  return std::malloc(size);
}

void* operator new(std::size_t size) {
  void* const memory = operator new(size, std::nothrow);
  return memory != nullptr ? memory : throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
  std::free(memory);
}
