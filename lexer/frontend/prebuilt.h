// Reaches LibTorch's definition of a function that this library has interposed.
#pragma once

#include <c10/util/Exception.h>
#include <dlfcn.h>

#include <atomic>
#include <cstring>

namespace tslex::frontend {

// Its mangled name depends on the release and the string ABI, so it is read from our own symbol.
// NOLINTBEGIN(bugprone-bitwise-pointer-cast): no cast takes a pointer to a member.
template <auto kFunction>
auto prebuilt() {
  // Not a guarded static: the loader calls us with its lock held, and dlsym takes that lock.
  static std::atomic<void*> found;
  auto function = kFunction;
  void* address = found.load(std::memory_order_relaxed);
  if (address == nullptr) {
    // In the Itanium C++ ABI, a pointer to a non-virtual member function starts with its address.
    std::memcpy(&address, &function, sizeof address);
    Dl_info own{};
    TORCH_INTERNAL_ASSERT(dladdr(address, &own) != 0 && own.dli_saddr == address);
    address = dlsym(RTLD_NEXT, own.dli_sname);
    TORCH_CHECK(address != nullptr, "tslex_frontend: LibTorch does not export ", own.dli_sname);
    found.store(address, std::memory_order_relaxed);
  }
  std::memcpy(&function, &address, sizeof address);
  return function;
}
// NOLINTEND(bugprone-bitwise-pointer-cast)

}  // namespace tslex::frontend
