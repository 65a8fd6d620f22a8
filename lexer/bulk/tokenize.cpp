// Lets a vector kernel and the core's scalar scanner take turns.
#include <tslex/core/tokens.h>
#include <tslex/tokenize.h>

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <limits>

#include "rounds.h"

namespace tslex::TSLEX_RELEASE {
namespace {

using namespace detail;

void lexScalarPast(std::size_t goal, std::string_view text, Progress& progress, bulk::Writer& out) {
  // In stretches, so that one check of the room serves many tokens.
  constexpr std::size_t kStretch = 1024;
  do {
    const std::size_t bytes = std::min(goal - std::min(goal, progress.position), kStretch);
    // A byte gives at most one token, and the DEDENT of an INDENT takes one more byte.
    bulk::Tail tail = out.reserve(2 * bytes + 2 + progress.indents.size());
    lexPast(progress.position + bytes, text, progress,
            [&](int kind, std::size_t start, std::size_t end) { tail.push(kind, start, end); });
    out.commit(tail);
  } while (!progress.isDone && progress.position <= goal);
}

const Kernel* chooseKernel() {
  const char* const wanted = std::getenv("TSLEX_KERNEL");
  for (const Kernel& kernel : kernels()) {
    if (wanted == nullptr || *wanted == '\0' || kernel.name == wanted) {
      return &kernel;
    }
  }
  return nullptr;
}

PlacedError refuseWhole(Fault fault, TokenList& out) {
  const bulk::Writer emptying(out);
  return {{fault}, {}};
}

}  // namespace

PlacedError bulk::runRounds(Round round, std::string_view text, TokenList& out) {
  if (text.size() > std::numeric_limits<std::uint32_t>::max()) {
    return refuseWhole(Fault::TooLarge, out);
  }
  bulk::Writer writer(out);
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

PlacedError tokenize(std::string_view text, TokenList& out) {
  static const Kernel* const kernel = chooseKernel();
  return kernel != nullptr ? tokenize(text, out, *kernel) : refuseWhole(Fault::NoSuchKernel, out);
}

}  // namespace tslex::TSLEX_RELEASE
