// Compiles one round of vector code for each instruction set, and lists those that can run here.
// Highway includes this file once for each of them.
#include <tslex/core/rounds.h>
#include <tslex/tokenize.h>

#include <algorithm>
#include <cstring>

#include "rare.h"
#include "staging.h"
#include "tables.h"
#include "targets.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace tslex::TSLEX_RELEASE::detail::bulk::HWY_NAMESPACE {

#if (TSLEX_HAS_AVX || TSLEX_HAS_NEON) && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128

// clang-format off
#include "lanes-inl.h"
#include "boundaries-inl.h"
#include "kinds-inl.h"
#include "lines-inl.h"
// clang-format on

std::size_t vectorRound(std::string_view text, Progress& progress, Writer& out) {
  const std::size_t start = progress.position;
  if (text.size() - start < PaddedEnd::kChunk) {
    return text.size();
  }
  Staging staging;
  stageBoundaries(text, start, staging);
  assignKinds(text, staging);
  // Each line end can open a block, and each block can close.
  const Tail tail = out.reserve(2 * staging.count + progress.indents.size() + kRun);
  out.commit(LineSettler(text, staging, progress, tail).settle());

  // Where the scalar scanner did much of the work anyway, or this round was cut short, it gets a
  // stretch of its own that is long enough to make up for the attempt.
  constexpr std::size_t kCostOfARareToken = 3;  // In staged tokens.
  constexpr std::size_t kCostOfARound = 8;      // In rare tokens.
  constexpr std::size_t kScalarBytesPerWastedByte = 32;
  const bool wasWasted =
      kCostOfARareToken * (staging.rareCount + staging.rareCommentCount + kCostOfARound) >
          staging.count ||
      progress.position - start < (staging.reached - start) / 2;
  return wasWasted
             ? staging.reached + kScalarBytesPerWastedByte * (staging.reached - start + kBlock)
             : 0;
}

#endif

}  // namespace tslex::TSLEX_RELEASE::detail::bulk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tslex::TSLEX_RELEASE {
namespace detail::bulk {
namespace {

template <Round kRound>
Kernel kernelOf(std::string_view name) {
  return {name, [](std::string_view text, TokenList& out) { return runRounds(kRound, text, out); }};
}

// Each vector kernel is named outright, so a build that has lost one does not compile.
std::vector<Kernel> findKernels() {
  std::vector<Kernel> found;
#if TSLEX_HAS_AVX
  if (canRunAvx512()) {
    found.push_back(kernelOf<N_AVX3::vectorRound>("avx512"));
  }
  if (canRunAvx2()) {
    found.push_back(kernelOf<N_AVX2::vectorRound>("avx2"));
  }
#elif TSLEX_HAS_NEON
  found.push_back(kernelOf<HWY_STATIC_DISPATCH(vectorRound)>("neon"));
#endif
  found.push_back(kernelOf<noRound>("portable"));
  return found;
}

}  // namespace
}  // namespace detail::bulk

const std::vector<Kernel>& kernels() {
  // Never destroyed, so that tokenize() works at exit.
  static const auto* const found = new std::vector<Kernel>(detail::bulk::findKernels());
  return *found;
}

}  // namespace tslex::TSLEX_RELEASE
#endif
