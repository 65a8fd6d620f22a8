// Small vector operations that the three steps share. Like them, this is compiled once for each
// instruction set, inside the namespace that kernels.cpp opens.

namespace hn = hwy::HWY_NAMESPACE;

using Bits = std::uint64_t;
using ByteLanes = hn::CappedTag<std::uint8_t, kBlock>;
using Bytes = hn::Vec<ByteLanes>;
using ByteMask = hn::Mask<ByteLanes>;

inline constexpr Bits kLastBit = Bits{1} << (kBlock - 1);

HWY_INLINE Bytes splat(int byte) {
  return hn::Set(ByteLanes(), static_cast<std::uint8_t>(byte));
}

// The mask of the vector at `offset` in a block, as a bit for each byte of the block.
HWY_INLINE Bits bitsAt(ByteMask mask, std::size_t offset) {
  Bits bits = 0;
  hn::StoreMaskBits(ByteLanes(), mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits << offset;
}

HWY_INLINE Bytes lookUp(const Shuffle& table, Bytes nibbles) {
  return hn::TableLookupBytes(hn::LoadDup128(ByteLanes(), table.entries), nibbles);
}

HWY_INLINE Bytes lowNibbles(Bytes bytes) {
  return hn::And(bytes, splat(0xF));
}

HWY_INLINE Bytes lookUp(const Filter& filter, Bytes bytes) {
  return hn::And(lookUp(filter.low, lowNibbles(bytes)),
                 lookUp(filter.high, hn::ShiftRight<4>(bytes)));
}

HWY_INLINE ByteMask areDisjoint(Bytes left, Bytes right) {
  return hn::Eq(hn::And(left, right), splat(0));
}

HWY_INLINE ByteMask areOutside(const Shuffle& set, Bytes bytes) {
  return areDisjoint(lookUp(set, lowNibbles(bytes)),
                     lookUp(kBitOfNibble, hn::ShiftRight<4>(bytes)));
}

HWY_INLINE ByteMask areDigits(Bytes bytes) {
  return hn::Eq(hn::SaturatedSub(hn::Sub(bytes, splat('0')), splat(9)), splat(0));
}

HWY_INLINE ByteMask areHigh(Bytes bytes) {
  const hn::RebindToSigned<ByteLanes> lanes;
  return hn::RebindMask(ByteLanes(), hn::Lt(hn::BitCast(lanes, bytes), hn::Zero(lanes)));
}

// `count` is below 64.
HWY_INLINE Bits bitsBelow(std::size_t count) {
  return (Bits{1} << count) - 1;
}

HWY_INLINE Bits firstBits(std::size_t count) {
  return count < kBlock ? bitsBelow(count) : ~Bits{0};
}

HWY_INLINE std::size_t lowestBit(Bits bits) {
  return hwy::Num0BitsBelowLS1Bit_Nonzero64(bits);
}

HWY_INLINE std::size_t highestBit(Bits bits) {
  return kBlock - 1 - hwy::Num0BitsAboveMS1Bit_Nonzero64(bits);
}
