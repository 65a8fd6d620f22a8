// Tests sixteen bytes at once, with SSE2 or NEON.
#pragma once

#include <cstddef>
#include <cstdint>

#include "compiler.h"

namespace tslex::TSLEX_RELEASE::detail {

inline constexpr std::size_t kLaneCount = 16;

#ifdef TSLEX_HAS_LANES
// How many bytes in a row are in the set, from byte `first` of the sixteen.
template <class Set>
TSLEX_INLINE std::size_t countMembers(const char* bytes, std::size_t first) {
  using Lanes = unsigned char __attribute__((vector_size(kLaneCount)));
  Lanes lanes;
  __builtin_memcpy(&lanes, bytes, sizeof lanes);
  const auto members = Set::contains(lanes);
  // Vectors are copied, because nvcc refuses a cast between their types.
#ifdef __SSE2__
  char mask __attribute__((vector_size(kLaneCount)));
  __builtin_memcpy(&mask, &members, sizeof mask);
  const auto bits = static_cast<unsigned>(__builtin_ia32_pmovmskb128(mask));
  return static_cast<unsigned>(__builtin_ctz(~(bits >> first)));
#else
  // NEON has no movemask. A narrowing shift gives four bits per lane.
  using Narrow = std::uint8_t __attribute__((vector_size(kLaneCount / 2)));
  std::uint16_t pairs __attribute__((vector_size(kLaneCount)));
  __builtin_memcpy(&pairs, &members, sizeof pairs);
  const Narrow narrow = __builtin_convertvector(pairs >> 4, Narrow);
  std::uint64_t nibbles = 0;
  __builtin_memcpy(&nibbles, &narrow, sizeof nibbles);
  const std::uint64_t outsiders = ~(nibbles >> 4 * first);
  return static_cast<unsigned>(outsiders == 0 ? 64 : __builtin_ctzll(outsiders)) / 4;
#endif
}
#endif

}  // namespace tslex::TSLEX_RELEASE::detail
