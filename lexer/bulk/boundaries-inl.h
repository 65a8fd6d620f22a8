// Step one: where tokens start and end, 64 bytes at a time. Each block starts between tokens, so
// nothing carries over from the last.

// Bit n speaks of byte n of the block.
struct Boundaries {
  Bits firsts = 0;  // A token's first byte.
  Bits lasts = 0;   // A token's last byte.
  Bits rare = 0;    // Where the scalar scanner has to look.
  Bits glued = 0;   // A rare byte that may belong to the word or number before it.
  Bits inner = 0;   // A byte of a word or number, after its first.
};

// Reads 65 bytes.
HWY_INLINE Boundaries findBoundaries(const std::uint8_t* block) {
  const ByteLanes lanes;
  Bits notWord = 0;
  Bits notSingle = 0;
  Bits notLeading = 0;
  Bits digits = 0;
  Bits points = 0;
  Bits ascii = 0;
  Bits unusual = 0;
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < kBlock; at += hn::Lanes(lanes)) {
    const Bytes bytes = hn::LoadU(lanes, block + at);
    const Bytes next = hn::LoadU(lanes, block + at + 1);
    const ByteMask isCrlf = hn::And(hn::Eq(bytes, splat('\r')), hn::Eq(next, splat('\n')));
    notWord |= bitsAt(areOutside(kWordSet, bytes), at);
    notSingle |= bitsAt(areOutside(kSingleSet, bytes), at);
    notLeading |= bitsAt(areDisjoint(lookUp(kLeads, bytes), lookUp(kFollows, next)), at);
    digits |= bitsAt(areDigits(bytes), at);
    points |= bitsAt(hn::Eq(bytes, splat('.')), at);
    ascii |= bitsAt(areDisjoint(bytes, splat(0x80)), at);
    unusual |= bitsAt(hn::AndNot(isCrlf, areOutside(kOrdinarySet, bytes)), at);
  }
  const Bits word = ~notWord;
  const Bits wordFirsts = word & ~(word << 1);
  // The addition carries through each run of digits that starts a word, to the byte after it.
  const Bits afterIntegers = (digits + (wordFirsts & digits)) & ~digits;
  // The point of a number such as `.1`, with which printed graphs abound: `%x.1`.
  const Bits fractions = points & digits >> 1 & ~afterIntegers;
  const Bits singles = ~notSingle & ~fractions;
  Boundaries found;
  found.inner = word & (word | fractions) << 1;
  found.firsts = (word & ~found.inner) | singles | fractions;
  found.lasts = (word & ~(word >> 1)) | singles;
  found.glued = (afterIntegers & (word | points)) | (word << 1 & ~ascii);
  found.rare = unusual | found.glued | (singles & ~notLeading);
  return found;
}

// Writes `base` plus the place of each set bit, and up to eight more values that mean nothing.
HWY_INLINE void storePlaces(std::uint8_t bits, std::size_t base, std::uint32_t* out) {
  const hn::CappedTag<std::uint32_t, 8> wide;
  const hn::Rebind<std::uint8_t, decltype(wide)> narrow;
  for (std::size_t at = 0; at < 8; at += hn::Lanes(wide)) {
    const auto places = hn::PromoteTo(wide, hn::LoadU(narrow, kBitPlaces.places[bits] + at));
    hn::StoreU(hn::Add(places, hn::Set(wide, static_cast<std::uint32_t>(base))), wide, out + at);
  }
}

// Turns masks into tokens with no branch: a loop over the bits would mispredict its end.
HWY_INLINE void stageTokens(const std::uint8_t* block, std::size_t position, Bits firsts,
                            Bits lasts, Staging& staging) {
  const hn::CappedTag<std::uint8_t, 8> eight;
  std::size_t started = staging.count;
  std::size_t ended = staging.count;
  HWY_UNROLL(8)
  for (std::size_t at = 0; at < kBlock; at += 8) {
    const auto firstBits = static_cast<std::uint8_t>(firsts >> at);
    const auto lastBits = static_cast<std::uint8_t>(lasts >> at);
    const auto places = hn::LoadU(eight, kBitPlaces.places[firstBits]);
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(eight, block + at), places), eight,
               staging.codes + started);
    storePlaces(firstBits, position + at, staging.starts + started);
    storePlaces(lastBits, position + at + 1, staging.ends + ended);
    started += hwy::PopCount(firstBits);
    ended += hwy::PopCount(lastBits);
  }
  staging.count = started;
}

// Stages the tokens that start in the block at `position`, and moves it past them. Returns false
// at what is left to the scalar scanner: a continuation, an error or the end.
HWY_INLINE bool stageBlock(const std::uint8_t* block, std::string_view text, std::size_t& position,
                           Staging& staging) {
  Boundaries found = findBoundaries(block);
  // The last token may go on past the block, so the next block starts with it.
  std::size_t size = found.lasts >> (kBlock - 1) != 0 ? highestBit(found.firsts) : kBlock;
  found.rare |= static_cast<Bits>(size == 0);
  bool goesOn = true;
  std::size_t longEnd = 0;
  while (found.rare != 0) {
    const std::size_t at = lowestBit(found.rare);
    const std::size_t first =
        (found.glued >> at & 1) != 0 ? highestBit(found.firsts & bitsBelow(at)) : at;
    const Bits before = bitsBelow(first);
    const RareText rare = scanRare(text, position + first);
    if (rare.end == position + first) {
      size = first;
      goesOn = false;
      break;
    }
    const std::size_t end = rare.end - position;
    const Bits outside = before | ~firstBits(end);
    found.firsts &= outside;
    found.lasts &= outside;
    found.rare &= outside;
    if (rare.kind == kNoToken) {
      ++staging.comments;
    } else {
      staging.rareIndexes[staging.rareCount] =
          static_cast<std::uint16_t>(staging.count + hwy::PopCount(found.firsts & before));
      staging.rareCodes[staging.rareCount++] = codeOf(rare.kind);
      found.firsts |= Bits{1} << first;
      found.lasts |= Bits{1} << (std::min(end, kBlock) - 1);
      longEnd = end > kBlock ? rare.end : 0;
    }
    // Past a token that ends inside a word, as the 1 of `1x` does, the masks are wrong.
    if (end >= size || ((found.inner | found.glued) >> end & 1) != 0) {
      size = end;
      break;
    }
  }
  const Bits kept = firstBits(size);
  stageTokens(block, position, found.firsts & kept, found.lasts & kept, staging);
  if (longEnd != 0) {
    staging.ends[staging.count - 1] = static_cast<std::uint32_t>(longEnd);
  }
  position += size;
  return goesOn;
}

HWY_INLINE void stageBoundaries(std::string_view text, std::size_t position, Staging& staging) {
  const auto* const bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  // The end of the text is read from a copy. The zero after it is rare, and stops the round.
  std::uint8_t padded[2 * kBlock];
  for (bool goesOn = true; goesOn && staging.count < Staging::kEnough;) {
    const std::uint8_t* block = bytes + position;
    if (HWY_UNLIKELY(position + kBlock >= text.size())) {
      std::memset(padded, 0, kBlock + 1);
      std::memcpy(padded, block, text.size() - position);
      block = padded;
    }
    goesOn = stageBlock(block, text, position, staging);
  }
  staging.reached = position;
}
