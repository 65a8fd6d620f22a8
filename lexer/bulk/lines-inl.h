// Step three: brackets, indentation and the two phrases. Most tokens pass through in runs.

// Bit n corresponds to staged token n of a block.
struct Marks {
  Bits openings = 0;
  Bits closings = 0;
  Bits lineEnds = 0;
  Bits phrases = 0;

  HWY_INLINE std::size_t nestingAfter(Bits tokens, std::size_t before) const {
    return before + hwy::PopCount(openings & tokens) - hwy::PopCount(closings & tokens);
  }

  // Counting brackets only gives the depth if none closes at depth zero.
  HWY_INLINE bool hasStrayBracket(std::size_t nesting) const {
    Bits unclosed = openings;
    Bits unopened = closings;
    // Cancels the first opening bracket after each closing one against the next closing one, which
    // the addition carries to. A loop over the brackets would mispredict its end.
    const auto cancelPairs = [&] {
      const Bits sum = ~unopened + unclosed;
      unclosed &= sum;
      const Bits cancelled = unopened & sum;
      unopened ^= cancelled;
      return cancelled != 0;
    };
    cancelPairs();
    cancelPairs();
    cancelPairs();
    while (HWY_UNLIKELY(hwy::PopCount(unopened) > nesting)) {
      if (!cancelPairs()) {
        return true;
      }
    }
    return false;
  }
};

HWY_INLINE Marks findMarks(const Staging& staging, std::size_t first) {
  const ByteLanes lanes;
  Marks marks;
  HWY_UNROLL(4)
  for (std::size_t at = 0; at < kBlock; at += hn::Lanes(lanes)) {
    const Bytes codes = hn::Load(lanes, staging.codes + first + at);
    marks.openings |= bitsAt(areOutside(kOpeningSet, codes), at);
    marks.closings |= bitsAt(areOutside(kClosingSet, codes), at);
    marks.lineEnds |= bitsAt(hn::Eq(codes, splat('\n')), at);
    marks.phrases |= bitsAt(
        hn::Or(hn::Eq(codes, splat(codeOf(TK_IS))), hn::Eq(codes, splat(codeOf(TK_NOT)))), at);
  }
  const Bits staged = firstBits(staging.count - first);
  return {~marks.openings & staged, ~marks.closings & staged, marks.lineEnds & staged,
          marks.phrases & staged};
}

template <class Value>
HWY_INLINE void copyRun(const Value* from, Value* to) {
  const hn::CappedTag<Value, kRun> lanes;
  HWY_UNROLL(8)
  for (std::size_t at = 0; at < kRun; at += hn::Lanes(lanes)) {
    hn::StoreU(hn::LoadU(lanes, from + at), lanes, to + at);
  }
}

class LineSettler {
 public:
  HWY_INLINE LineSettler(std::string_view text, Staging& staging, Progress& progress, Tail tail)
      : text_(text), staging_(staging), progress_(progress), tail_(tail) {}

  // Appends the staged tokens to the list, up to an error or a stray bracket, and updates
  // `progress`.
  HWY_INLINE Tail settle() {
    std::size_t nesting = progress_.nesting;
    std::size_t stop = staging_.count;
    for (std::size_t first = 0; first < stop; first += kBlock) {
      const Marks marks = findMarks(staging_, first);
      if (HWY_UNLIKELY(marks.hasStrayBracket(nesting))) {
        stop = first;
        break;
      }
      Bits settled = ~Bits{0};
      for (Bits left = marks.lineEnds | marks.phrases; left != 0; left &= left - 1) {
        const Bits upToHere = left ^ (left - 1);
        const std::size_t index = first + lowestBit(left);
        const bool inBrackets = marks.nestingAfter(upToHere, nesting) > 0;
        if (HWY_UNLIKELY(index < emitted_)) {
          continue;  // Inside a phrase.
        }
        if (HWY_UNLIKELY(staging_.codes[index] != '\n')) {
          joinPhrase(index, inBrackets);
        } else if (inBrackets || staging_.codes[index + 1] == '\n') {
          emitBefore(index);
          ++emitted_;
        } else if (HWY_UNLIKELY(!startLineAt(index))) {
          stop = index;
          settled = upToHere;
          break;
        }
      }
      nesting = marks.nestingAfter(settled, nesting);
    }
    if (stop > emitted_) {
      emitBefore(stop);
    }
    progress_.nesting = nesting;
    progress_.position = std::max(progress_.position, resumption(stop));
    return tail_;
  }

 private:
  HWY_INLINE void emitBefore(std::size_t stop) {
    const std::size_t count = stop - emitted_;
    std::size_t at = 0;
    do {
      copyRun(staging_.codes + emitted_ + at, tail_.codes + tail_.size + at);
      copyRun(staging_.starts + emitted_ + at, tail_.starts + tail_.size + at);
      copyRun(staging_.ends + emitted_ + at, tail_.ends + tail_.size + at);
      at += kRun;
    } while (at < count);
    tail_.size += count;
    emitted_ = stop;
  }

  // The line end becomes NEWLINE or INDENT, over the blanks between it and the next token.
  HWY_INLINE bool startLineAt(std::size_t index) {
    const std::uint32_t start = staging_.ends[index];
    const std::uint32_t end = staging_.starts[index + 1];
    const LineStart line = startLine(end - start, progress_.indents);
    if (line.kind == kNoToken) {
      return false;
    }
    staging_.codes[index] = codeOf(line.kind);
    staging_.starts[index] = start;
    staging_.ends[index] = end;
    if (line.dedents > 0) {
      emitBefore(index + 1);
      for (std::size_t i = 0; i < line.dedents; ++i) {
        tail_.push(TK_DEDENT, start, end);
      }
    }
    return true;
  }

  HWY_INLINE void joinPhrase(std::size_t index, bool inBrackets) {
    TextCursor cursor{text_, staging_.starts[index]};
    const int kind = scanWord(cursor, inBrackets);
    emitBefore(index);
    tail_.push(kind, staging_.starts[index], cursor.position);
    while (emitted_ < staging_.count && staging_.starts[emitted_] < cursor.position) {
      ++emitted_;
    }
    progress_.position = cursor.position;
  }

  // Where scalar code goes on after the tokens before `stop`. It reads a dropped line end again,
  // since what that means depends on the token after it.
  HWY_INLINE std::size_t resumption(std::size_t stop) const {
    if (stop == 0) {
      return 0;
    }
    const std::size_t last = stop - 1;
    return staging_.codes[last] == '\n' ? staging_.starts[last] : staging_.ends[last];
  }

  std::string_view text_;
  Staging& staging_;
  Progress& progress_;
  Tail tail_;
  std::size_t emitted_ = 0;  // Staged tokens before this one are dealt with.
};
