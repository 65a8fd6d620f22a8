// The tokens of one round, as they pass through its three steps:
//   boundaries-inl.h finds where they start and end,
//   kinds-inl.h gives them kinds, and
//   lines-inl.h settles brackets and indentation and emits them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace tslex::TSLEX_RELEASE::detail::bulk {

// Bytes of text, or staged tokens, that one 64-bit mask covers.
inline constexpr std::size_t kBlock = 64;

// Tokens copied at a time, whether or not that many are wanted.
inline constexpr std::size_t kRun = 16;

struct Staging {
  // Small enough to stay in the first-level cache.
  static constexpr std::size_t kTokensPerRound = 960;
  // The last block can overshoot, and vector code reads and writes a block further still.
  static constexpr std::size_t kCapacity = kTokensPerRound + 3 * kBlock;

  // A token's first byte until it has a kind, then that kind's code. Each line end is staged as a
  // token whose code is '\n' until step three.
  alignas(kBlock) std::uint8_t codes[kCapacity];
  alignas(kBlock) std::uint32_t starts[kCapacity];
  alignas(kBlock) std::uint32_t ends[kCapacity];
  std::size_t count = 0;

  // The tokens that the scalar scanner has read, and their codes.
  std::uint16_t rareIndexes[kCapacity];
  std::uint8_t rareCodes[kCapacity];
  std::size_t rareCount = 0;

  std::size_t rareCommentCount = 0;
  std::size_t reached = 0;  // How far the text was read.
};

}  // namespace tslex::TSLEX_RELEASE::detail::bulk
