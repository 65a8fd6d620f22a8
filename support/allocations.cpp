#include "allocations.h"

#include <cstdlib>
#include <new>

namespace {
thread_local tslex::support::Allocations total;
thread_local std::size_t failingCount = 0;
}  // namespace

tslex::support::Allocations tslex::support::allocationsSoFar() {
  return total;
}

void tslex::support::failAllocationAfter(std::size_t count) {
  failingCount = total.count + count + 1;
}

// NOLINTBEGIN(readability-identifier-naming, bugprone-reserved-identifier): the linker's names.
extern "C" void* __real_realloc(void* memory, std::size_t size);
extern "C" void* __wrap_realloc(void* memory, std::size_t size) {
  ++total.count;
  total.bytes += size;
  return total.count == failingCount ? nullptr : __real_realloc(memory, size);
}
// NOLINTEND(readability-identifier-naming, bugprone-reserved-identifier)

void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++total.count;
  total.bytes += size;
  return total.count == failingCount ? nullptr : std::malloc(size);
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
