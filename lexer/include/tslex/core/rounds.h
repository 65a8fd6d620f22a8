// Fills a TokenList. A kernel's vector code, if there is one, takes turns with the scalar scanner.
#pragma once

#include <algorithm>
#include <cstdint>
#include <limits>

#include "compiler.h"
#include "place.h"
#include "token_writer.h"
#include "tokens.h"

namespace tslex::TSLEX_RELEASE::detail::bulk {

// Lexes as much as suits vector code, and returns a position that scalar code should then pass.
using Round = std::size_t (*)(std::string_view text, Progress& progress, Writer& out);

inline std::size_t noRound(std::string_view text, Progress& /*progress*/, Writer& /*out*/) {
  return text.size();
}

// This and runRounds are static because g++ then saves up to 5% of their instructions.
static inline void lexScalarPast(std::size_t goal, std::string_view text, Progress& progress,
                                 Writer& out) {
  // In stretches, so that one check of the room serves many tokens.
  constexpr std::size_t kStretch = 1024;
  do {
    const std::size_t bytes = std::min(goal - std::min(goal, progress.position), kStretch);
    // A byte gives at most one token, and the DEDENT of an INDENT takes one more byte.
    Tail tail = out.reserve(2 * bytes + 2 + progress.indents.size());
    lexPast(progress.position + bytes, text, progress,
            [&](int kind, std::size_t start, std::size_t end) { tail.push(kind, start, end); });
    out.commit(tail);
  } while (!progress.isDone && progress.position <= goal);
}

inline PlacedError refuseWhole(Fault fault, TokenList& out) {
  const Writer emptying(out);
  return {{fault}, {}};
}

TSLEX_NOINLINE static inline PlacedError runRounds(Round round, std::string_view text,
                                                   TokenList& out) {
  if (text.size() > std::numeric_limits<std::uint32_t>::max()) {
    return refuseWhole(Fault::TooLarge, out);
  }
  Writer writer(out);
  Progress progress;
  progress.indents.swap(writer.spareIndents());
  for (progress.restart(text); !progress.isDone;) {
    const std::size_t goal = round(text, progress, writer);
    if (isAtPlainEnd({text, progress.position}, progress.indents)) {
      Tail tail = writer.reserve(1);
      tail.push(TK_EOF, text.size(), text.size());
      writer.commit(tail);
      break;
    }
    lexScalarPast(goal, text, progress, writer);
  }
  progress.indents.swap(writer.spareIndents());
  return {progress.error, progress.error ? placeOf(text, progress.error.start) : Place{}};
}

}  // namespace tslex::TSLEX_RELEASE::detail::bulk
