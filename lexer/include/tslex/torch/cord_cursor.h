// The scanner's view of a cord, and the way back from an offset to an iterator.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "../core/compiler.h"
#include "../core/scanner.h"
#include "cord.h"
#include "iterator_before_2_8.h"
#include "iterator_since_2_8.h"

namespace tslex::TSLEX_RELEASE::detail::dropin {

// Random access to a cord, in constant time near the last access. It avoids Iterator::operator+=,
// which can land on an invalid position. Cords are rare, so it is out of line to keep code small.
class CordReader {
 public:
  TSLEX_NOINLINE explicit CordReader(const Cord::Iterator& origin) : origin_(origin) {
    const PieceIterator at = toPieceIterator(origin);
    originOffset_ = start_ = end_ = at.pos();
    if (at.has_next()) {
      cord_ = privateMember<IteratorCord>(at);
      index_ = privateMember<IteratorPiece>(at);
      piece_ = standardView(cord_->piece(index_));
      start_ -= privateMember<IteratorOffset>(at);
      end_ = cord_->size();
    }
  }

  std::size_t originOffset() const { return originOffset_; }

  // Cold, so that the compiler optimizes the scanner for size where it reads through this.
  TSLEX_COLD int peek(std::size_t offset) {
    if (offset - start_ >= piece_.size()) {
      if (offset >= end_) {
        return kEnd;
      }
      moveTo(offset);
    }
    return static_cast<unsigned char>(piece_[offset - start_]);
  }

  // Where the run that starts at `offset` ends. `endInPiece` finds that within one piece.
  TSLEX_NOINLINE std::size_t skipRun(std::size_t offset,
                                     std::size_t (*endInPiece)(std::string_view, std::size_t)) {
    while (offset < end_) {
      moveTo(offset);
      offset = start_ + endInPiece(piece_, offset - start_);
      if (offset != start_ + piece_.size()) {
        break;
      }
    }
    return offset;
  }

  TSLEX_NOINLINE Cord::Iterator iteratorAt(std::size_t offset) {
    if (offset == originOffset_) {
      return origin_;
    }
    const bool isEnd = offset == end_;
    if (offset - start_ >= piece_.size()) {
      moveTo(offset - isEnd);
    }
    return {cord_, index_ + isEnd, isEnd ? 0 : offset - start_, end_};
  }

 private:
  TSLEX_NOINLINE void moveTo(std::size_t offset) {
    while (offset < start_) {
      piece_ = standardView(cord_->piece(--index_));
      start_ -= piece_.size();
    }
    while (offset - start_ >= piece_.size()) {
      start_ += piece_.size();
      piece_ = standardView(cord_->piece(++index_));
    }
  }

  const Cord::Iterator& origin_;
  std::size_t originOffset_;
  const Cord* cord_ = nullptr;
  std::size_t index_ = 0;  // Of `piece_`.
  std::string_view piece_;
  std::size_t start_;  // The offset of `piece_`.
  std::size_t end_;    // The offset of the cord's end.
};

struct CordCursor {
  CordReader* reader;
  std::size_t position;

  int peek() const { return reader->peek(position); }
  void advance() { ++position; }
  std::size_t offset() const { return position; }
};

// The scanner finds these overloads by argument-dependent lookup.

template <class Set>
TSLEX_INLINE bool skipBlock(CordCursor& cursor) {
  cursor.position = cursor.reader->skipRun(cursor.position, endOfRun<Set>);
  return true;
}

// One shared copy of each, where contiguous text has them inlined.
TSLEX_COLD inline Gap<CordCursor> skipGap(CordCursor& cursor, bool inBrackets, bool atLineStart) {
  return detail::skipGap(cursor, inBrackets, atLineStart);
}
TSLEX_COLD inline Lexeme<CordCursor> scan(CordCursor cursor, bool inBrackets, bool atLineStart) {
  return detail::scan(cursor, inBrackets, atLineStart);
}

// Up to `size` bytes from `start`. StringCordView::substr would copy every piece's owner.
TSLEX_COLD inline std::string copyText(const Cord& cord, std::size_t start, std::size_t size) {
  const Cord::Iterator origin = cord.iter_for_pos(start);
  CordReader reader(origin);
  std::string text;
  for (std::size_t at = start; at - start < size && at < cord.size(); ++at) {
    text += static_cast<char>(reader.peek(at));
  }
  return text;
}

}  // namespace tslex::TSLEX_RELEASE::detail::dropin
