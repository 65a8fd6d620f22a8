// Step two: each staged token's first byte becomes its kind.

// Sizes as bytes. Only a rare token can be too large for one, and its size is not used.
HWY_INLINE void storeSizes(const Staging& staging, std::size_t first, std::uint8_t* out) {
  const hn::CappedTag<std::int32_t, kBlock / 4> wide;
  const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
  const auto* const starts = reinterpret_cast<const std::int32_t*>(staging.starts + first);
  const auto* const ends = reinterpret_cast<const std::int32_t*>(staging.ends + first);
  HWY_UNROLL(8)
  for (std::size_t at = 0; at < kBlock; at += hn::Lanes(wide)) {
    const auto sizes = hn::Sub(hn::Load(wide, ends + at), hn::Load(wide, starts + at));
    hn::StoreU(hn::DemoteTo(narrow, sizes), narrow, out + at);
  }
}

HWY_INLINE void assignKinds(std::string_view text, Staging& staging) {
  const ByteLanes lanes;
  for (std::size_t i = 0; i < staging.rareCount; ++i) {
    staging.codes[staging.rareIndexes[i]] = staging.rareCodes[i];
  }
  // A sentinel: step three drops a line end that another follows, and so a trailing one too.
  hn::StoreU(splat('\n'), lanes, staging.codes + staging.count);

  // A separate pass, because a wide load right after these narrow stores would stall forwarding.
  alignas(kBlock) std::uint8_t sizes[Staging::kCapacity];
  for (std::size_t first = 0; first < staging.count; first += kBlock) {
    storeSizes(staging, first, sizes + first);
  }

  for (std::size_t first = 0; first < staging.count; first += kBlock) {
    Bits notKeywords = 0;
    HWY_UNROLL(4)
    for (std::size_t at = 0; at < kBlock; at += hn::Lanes(lanes)) {
      const Bytes heads = hn::Load(lanes, staging.codes + first + at);
      const Bytes lastPlaces = hn::Sub(hn::Load(lanes, sizes + first + at), splat(1));
      const Bytes sizeBits = lookUp(kBitOfNibble, hn::Min(lastPlaces, splat(0xF)));
      notKeywords |= bitsAt(areDisjoint(lookUp(kKeywordSizes, heads), sizeBits), at);
      const Bytes longHeads = hn::IfThenZeroElse(hn::Eq(lastPlaces, splat(0)), heads);
      const ByteMask isNumber = hn::Or(areDigits(heads), hn::Eq(longHeads, splat('.')));
      const Bytes punctuation = hn::IfThenElse(hn::Eq(longHeads, splat(kSpelling<TK_ARROW>[0])),
                                               splat(codeOf(TK_ARROW)), heads);
      const Bytes others =
          hn::IfThenElse(areOutside(kWordSet, heads), punctuation, splat(codeOf(TK_IDENT)));
      hn::Store(hn::IfThenElse(isNumber, splat(codeOf(TK_NUMBER)), others), lanes,
                staging.codes + first + at);
    }
    for (Bits left = ~notKeywords & firstBits(staging.count - first); left != 0; left &= left - 1) {
      const std::size_t index = first + lowestBit(left);
      const Bits packed = packAt(TextCursor{text, staging.starts[index]}, sizes[index]);
      staging.codes[index] = codeOf(kKeywords.find(packed));
    }
  }
}
