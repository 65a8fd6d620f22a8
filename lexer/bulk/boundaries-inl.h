// Step one: where tokens start and end, 64 bytes at a time. Each block starts between tokens, so
// nothing carries over from the last.

// Bit n corresponds to byte n of the block.
struct Boundaries {
  Bits firsts = 0;         // A token's first byte.
  Bits lasts = 0;          // A token's last byte.
  Bits rare = 0;           // Where the scalar scanner has to look.
  Bits suffixes = 0;       // A rare byte that may belong to the word or number before it.
  Bits inner = 0;          // A byte of a word, a number or an arrow, after its first.
  Bits comments = 0;       // From each `#` to its line end. Wrong if the `#` is in a string.
  std::size_t stride = 0;  // To the next block.
};

// How far past its start a block is read.
inline constexpr std::size_t kReach = 2 * kBlock;

HWY_INLINE ByteMask arePair(Bytes bytes, Bytes next, std::string_view pair) {
  return hn::And(hn::Eq(bytes, splat(pair[0])), hn::Eq(next, splat(pair[1])));
}

HWY_INLINE ByteMask areLineEnds(Bytes bytes) {
  return hn::Or(hn::Eq(bytes, splat('\n')), hn::Eq(bytes, splat('\r')));
}

// The stride of a block with no comment. A token that reaches the last byte may continue, so the
// next block starts at it.
HWY_INLINE std::size_t strideOf(const Boundaries& found) {
  return found.lasts >> (kBlock - 1) != 0 ? highestBit(found.firsts) : kBlock;
}

// Clears comments and CRLF from `rare`. `afterWords` marks each byte that follows a word byte.
HWY_INLINE void resolveUnusual(const std::uint8_t* block, Bits afterWords, Boundaries& found) {
  const ByteLanes lanes;
  Bits hashes = 0;
  Bits lineEnds = 0;
  Bits nextLineEnds = 0;
  Bits crlfs = 0;
  Bits highBytes = 0;
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < kBlock; at += hn::Lanes(lanes)) {
    const Bytes bytes = hn::LoadU(lanes, block + at);
    // One that may open a type comment is left to the scalar scanner.
    const ByteMask mayBeTyped =
        hn::Eq(hn::LoadU(lanes, block + at + 2), splat(kSpelling<TK_TYPE_COMMENT>[2]));
    hashes |= bitsAt(hn::AndNot(mayBeTyped, hn::Eq(bytes, splat('#'))), at);
    lineEnds |= bitsAt(areLineEnds(bytes), at);
    nextLineEnds |= bitsAt(areLineEnds(hn::LoadU(lanes, block + kBlock + at)), at);
    crlfs |= bitsAt(arePair(bytes, hn::LoadU(lanes, block + at + 1), "\r\n"), at);
    highBytes |= bitsAt(areHigh(bytes), at);
  }
  // Sets each bit from a `#` up to its line end, by carry propagation.
  found.comments = (~(~lineEnds + hashes) & ~lineEnds) | hashes;
  found.suffixes |= afterWords & highBytes;
  found.firsts &= ~found.comments;
  found.lasts &= ~found.comments;
  found.rare &= ~found.comments & ~crlfs;
  // strideOf(), extended to the end of a comment that reaches the last byte. It uses masks because
  // a branch would mispredict. They would cost the common case 1% more instructions.
  const auto ifLast = [](Bits bits) { return Bits{0} - (bits >> (kBlock - 1)); };
  found.stride = kBlock + (lowestBit(nextLineEnds | kLastBit) & ifLast(found.comments)) -
                 ((kBlock - highestBit(found.firsts | 1)) & ifLast(found.lasts));
  if (HWY_UNLIKELY(nextLineEnds == 0 && ifLast(found.comments) != 0)) {
    found.rare |= Bits{1} << highestBit(found.comments & ~(found.comments << 1));
  }
}

HWY_INLINE Boundaries findBoundaries(const std::uint8_t* block) {
  const ByteLanes lanes;
  Bits notWord = 0;
  Bits notSingle = 0;
  Bits notLeading = 0;
  Bits digits = 0;
  Bits points = 0;
  Bits arrows = 0;
  Bits unusual = 0;
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < kBlock; at += hn::Lanes(lanes)) {
    const Bytes bytes = hn::LoadU(lanes, block + at);
    const Bytes next = hn::LoadU(lanes, block + at + 1);
    notWord |= bitsAt(areOutside(kWordSet, bytes), at);
    notSingle |= bitsAt(areOutside(kSingleSet, bytes), at);
    notLeading |= bitsAt(areDisjoint(lookUp(kLeads, bytes), lookUp(kFollows, next)), at);
    digits |= bitsAt(areDigits(bytes), at);
    points |= bitsAt(hn::Eq(bytes, splat('.')), at);
    arrows |= bitsAt(arePair(bytes, next, kSpelling<TK_ARROW>), at);
    unusual |= bitsAt(areOutside(kOrdinarySet, bytes), at);
  }
  const Bits word = ~notWord;
  // The byte after each run of digits that starts a word, by carry propagation.
  const Bits afterIntegers = (digits + (word & ~(word << 1) & digits)) & ~digits;
  // The point of a number such as `.1`, with which printed graphs abound: `%x.1`.
  const Bits fractions = points & digits >> 1 & ~afterIntegers;
  const Bits singles = ~notSingle & ~fractions;
  Boundaries found;
  found.inner = (word & (word | fractions) << 1) | arrows << 1;
  found.firsts = (word | ~notSingle) & ~found.inner;
  found.lasts = (word & ~(word >> 1)) | (singles & ~(arrows & ~kLastBit));
  found.suffixes = afterIntegers & (word | points);
  found.rare = unusual | found.suffixes | (singles & ~notLeading & ~(arrows | arrows << 1));
  if (unusual == 0) {
    found.stride = strideOf(found);
  } else {
    resolveUnusual(block, word << 1, found);
  }
  found.rare |= static_cast<Bits>(found.stride == 0);
  return found;
}

using OffsetLanes = hn::CappedTag<std::uint32_t, 8>;

// Writes `base` plus the index of each set bit, then up to eight values of garbage.
HWY_INLINE void storeOffsets(std::uint8_t bits, hn::Vec<OffsetLanes> base, std::uint32_t* out) {
  const OffsetLanes wide;
  const hn::Rebind<std::uint8_t, OffsetLanes> narrow;
  for (std::size_t at = 0; at < 8; at += hn::Lanes(wide)) {
    const auto indexes = hn::PromoteTo(wide, hn::LoadU(narrow, kSetBitIndexes.indexes[bits] + at));
    hn::StoreU(hn::Add(indexes, base), wide, out + at);
  }
}

// Turns masks into tokens with no branch: a loop over the bits would mispredict its end.
HWY_INLINE void stageTokens(const std::uint8_t* block, std::size_t position, Bits firsts,
                            Bits lasts, Staging& staging) {
  const hn::CappedTag<std::uint8_t, 8> eight;
  const OffsetLanes wide;
  std::size_t started = staging.count;
  std::size_t ended = staging.count;
  auto startBase = hn::Set(wide, static_cast<std::uint32_t>(position));
  auto endBase = hn::Add(startBase, hn::Set(wide, 1));
  const auto step = hn::Set(wide, 8);
  HWY_UNROLL(8)
  for (std::size_t at = 0; at < kBlock; at += 8) {
    const auto firstBits = static_cast<std::uint8_t>(firsts >> at);
    const auto lastBits = static_cast<std::uint8_t>(lasts >> at);
    const auto indexes = hn::LoadU(eight, kSetBitIndexes.indexes[firstBits]);
    storeOffsets(firstBits, startBase, staging.starts + started);
    storeOffsets(lastBits, endBase, staging.ends + ended);
    hn::StoreU(hn::TableLookupBytes(hn::LoadU(eight, block + at), indexes), eight,
               staging.codes + started);
    startBase = hn::Add(startBase, step);
    endBase = hn::Add(endBase, step);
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
  std::size_t size = found.stride;
  bool goesOn = true;
  std::size_t longEnd = 0;
  while (found.rare != 0) {
    const std::size_t at = lowestBit(found.rare);
    const std::size_t first =
        (found.suffixes >> at & 1) != 0 ? highestBit(found.firsts & bitsBelow(at)) : at;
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
      ++staging.rareCommentCount;
    } else {
      staging.rareIndexes[staging.rareCount] =
          static_cast<std::uint16_t>(staging.count + hwy::PopCount(found.firsts & before));
      staging.rareCodes[staging.rareCount++] = codeOf(rare.kind);
      found.firsts |= Bits{1} << first;
      found.lasts |= Bits{1} << (std::min(end, kBlock) - 1);
      longEnd = end > kBlock ? rare.end : 0;
    }
    // The masks are wrong past a token that ends inside a word, as the 1 of `1x` does, or that
    // holds a `#`.
    if (end >= std::min(size, kBlock) ||
        ((found.inner | found.suffixes | found.comments) >> end & 1) != 0) {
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

// The last kReach bytes of a text, or all of a shorter one, and then blanks.
class PaddedEnd {
 public:
  // The text has at least kChunk bytes. Chunks overlap, since memcpy would branch on the size.
  HWY_INLINE const std::uint8_t* fill(std::string_view text, std::size_t origin) {
    const std::size_t lastChunk = text.size() - origin - kChunk;
    const ByteLanes lanes;
    HWY_UNROLL(16)
    for (std::size_t at = 0; at < sizeof bytes_; at += hn::Lanes(lanes)) {
      hn::Store(splat(' '), lanes, bytes_ + at);
    }
    HWY_UNROLL(8)
    for (std::size_t at = 0; at < kReach; at += kChunk) {
      const std::size_t offset = std::min(at, lastChunk);
      std::memcpy(bytes_ + offset, text.data() + origin + offset, kChunk);
    }
    return bytes_;
  }

  static constexpr std::size_t kChunk = 16;

 private:
  alignas(kBlock) std::uint8_t bytes_[2 * kReach];
};

HWY_INLINE void stageBoundaries(std::string_view text, std::size_t position, Staging& staging) {
  const auto* bytes = reinterpret_cast<const std::uint8_t*>(text.data());
  const std::size_t endStart = text.size() - std::min(text.size(), kReach);
  std::size_t origin = 0;  // The offset in the text of `bytes`.
  std::size_t limit = endStart;
  PaddedEnd padded;
  for (bool goesOn = true; goesOn && staging.count < Staging::kTokensPerRound;) {
    if (HWY_UNLIKELY(position >= limit)) {
      if (position >= text.size()) {
        break;
      }
      bytes = padded.fill(text, endStart);
      origin = endStart;
      limit = text.size();
    }
    goesOn = stageBlock(bytes + (position - origin), text, position, staging);
  }
  staging.reached = std::min(position, text.size());
}
