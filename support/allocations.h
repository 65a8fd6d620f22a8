// Counts heap use. Linking tslex_allocations replaces the global operator new, and wraps realloc.
#pragma once

#include <cstddef>

namespace tslex::support {

struct Allocations {
  std::size_t count = 0;
  std::size_t bytes = 0;
};

// What the calling thread has allocated so far.
Allocations allocationsSoFar();

// Makes the calling thread's operator new or realloc fail once, after this many more calls.
void failAllocationAfter(std::size_t count);

template <class Action>
Allocations allocationsOf(Action&& action) {
  const Allocations before = allocationsSoFar();
  action();
  const Allocations after = allocationsSoFar();
  return {after.count - before.count, after.bytes - before.bytes};
}

}  // namespace tslex::support
