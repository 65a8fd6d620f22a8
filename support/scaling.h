// Lets a short input describe a large text. A directive is `$NAME COUNT:PIECE$`:
//
//   repeat   the piece, COUNT times
//   nest     the piece and a line end, inside COUNT brackets
//   indent   the piece on a new line, with each of its lines COUNT columns further right
//   blocks   the piece on COUNT new lines, each one column further right than the last
//   pad      the piece at offset COUNT, after blanks or a comment
//
// All else stands for itself.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "generator.h"

namespace tslex::support {

// Repetition stops at about this size.
inline constexpr std::size_t kLargestExpansion = std::size_t{1} << 21;

std::string expand(std::string_view input);

// Replaces each directive with its piece.
std::string withoutDirectives(std::string_view input);

// A way to make one quantity large.
struct Growth {
  std::string_view directive;
  std::size_t count;
  std::size_t longestPiece;
};

// Counts are at the limits of one and of two bytes. The cheapest come first.
inline constexpr Growth kGrowths[] = {
    {"repeat", 1 << 8, 1},   {"repeat", 1 << 8, 32}, {"nest", 1 << 8, 32},   {"indent", 1 << 8, 32},
    {"blocks", 1 << 8, 4},   {"pad", 1 << 16, 32},   {"indent", 1 << 16, 8}, {"repeat", 1 << 16, 1},
    {"repeat", 1 << 12, 32}, {"nest", 1 << 16, 32},  {"repeat", 1 << 16, 32}};

// Wraps a piece of the text in a directive, with a count at or near the growth's. The end of the
// text is dropped where the result would be longer than `longest`.
void addDirective(std::string& text, const Growth& growth, std::size_t longest,
                  Generator& generator);

}  // namespace tslex::support
