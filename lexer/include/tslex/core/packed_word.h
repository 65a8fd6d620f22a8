// Up to eight bytes as one integer, laid out as a load from memory would leave them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "compiler.h"

namespace tslex::TSLEX_RELEASE::detail {

enum class ByteOrder { Little, Big };

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
inline constexpr ByteOrder kNativeOrder = ByteOrder::Big;
inline constexpr ByteOrder kOtherOrder = ByteOrder::Little;
#else
inline constexpr ByteOrder kNativeOrder = ByteOrder::Little;
inline constexpr ByteOrder kOtherOrder = ByteOrder::Big;
#endif

inline constexpr std::size_t kPackedBytes = sizeof(std::uint64_t);

constexpr std::uint64_t packByte(unsigned char byte, std::size_t index, ByteOrder order) {
  return std::uint64_t{byte} << 8 * (order == ByteOrder::Little ? index : kPackedBytes - 1 - index);
}

// `word` holds at most kPackedBytes bytes.
constexpr std::uint64_t pack(std::string_view word, ByteOrder order) {
  std::uint64_t packed = 0;
  for (std::size_t i = 0; i < word.size(); ++i) {
    packed |= packByte(static_cast<unsigned char>(word[i]), i, order);
  }
  return packed;
}

// Entry n keeps the first n bytes of a load. The last entry serves every longer word and keeps
// nothing, so that `continued` is not taken for `continue`.
constexpr std::array<std::uint64_t, kPackedBytes + 2> prefixMasks(ByteOrder order) {
  std::array<std::uint64_t, kPackedBytes + 2> masks{};
  for (std::size_t size = 1; size <= kPackedBytes; ++size) {
    masks[size] = masks[size - 1] | packByte(0xFF, size - 1, order);
  }
  return masks;
}

// Both orders are checked on every build, so an x86 compiler rejects a wrong big-endian constant.
static_assert(pack("and", ByteOrder::Little) == 0x646e61);
static_assert(pack("and", ByteOrder::Big) == 0x616e640000000000);
static_assert(pack("Ellipsis", ByteOrder::Little) == 0x73697370696c6c45);
static_assert(pack("Ellipsis", ByteOrder::Big) == 0x456c6c6970736973);
static_assert(prefixMasks(ByteOrder::Little)[3] == 0xffffff);
static_assert(prefixMasks(ByteOrder::Big)[3] == 0xffffff0000000000);

inline constexpr auto kPrefixMasks = prefixMasks(kNativeOrder);

// pack() in one load, or 0 for a word too long to pack. kPackedBytes bytes must be readable.
TSLEX_INLINE std::uint64_t loadPacked(const char* word, std::size_t size) {
  std::uint64_t loaded = 0;
  // memcpy, without the macros that <cstring> would add to users' code.
  std::char_traits<char>::copy(reinterpret_cast<char*>(&loaded), word, sizeof loaded);
  return loaded & kPrefixMasks[size <= kPackedBytes ? size : kPackedBytes + 1];
}

}  // namespace tslex::TSLEX_RELEASE::detail
