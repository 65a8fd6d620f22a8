// Compiles one round of vector code for each instruction set, and lists those that can run here.
// Highway includes this file once for each of them.
#include <tslex/core/tokens.h>
#include <tslex/tokenize.h>

#include <algorithm>
#include <cstring>

#include "rare.h"
#include "staging.h"
#include "tables.h"
#include "writer.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "kernels.cpp"
#include <hwy/foreach_target.h>  // Must come before highway.h.
#include <hwy/highway.h>

#define TSLEX_VECTOR_TARGETS (HWY_AVX3 | HWY_AVX2 | HWY_NEON)

HWY_BEFORE_NAMESPACE();
namespace tslex::TSLEX_RELEASE::detail::bulk::HWY_NAMESPACE {

// Masks are read as little-endian integers.
#if (HWY_TARGET & TSLEX_VECTOR_TARGETS) != 0 && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__

// clang-format off
#include "lanes-inl.h"
#include "boundaries-inl.h"
#include "kinds-inl.h"
#include "lines-inl.h"
// clang-format on

std::size_t vectorRound(std::string_view text, Progress& progress, Writer& out) {
  constexpr std::size_t kShortestWorthwhile = 16;
  const std::size_t start = progress.position;
  if (text.size() - start < kShortestWorthwhile) {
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
  constexpr std::size_t kCostOfARound = 8;
  constexpr std::size_t kStretch = 32;
  const bool wasWasted =
      3 * (staging.rareCount + staging.comments + kCostOfARound) > staging.count ||
      progress.position - start < (staging.reached - start) / 2;
  return wasWasted ? staging.reached + kStretch * (staging.reached - start + kBlock) : 0;
}

constexpr auto kRound = vectorRound;
#else
[[maybe_unused]] constexpr decltype(Kernel::round) kRound = nullptr;
#endif

}  // namespace tslex::TSLEX_RELEASE::detail::bulk::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tslex::TSLEX_RELEASE {
namespace detail::bulk {
namespace {

// hwy::SupportedTargets() would do, but merely loading its library takes 5 ms.
std::vector<Kernel> findKernels() {
  std::vector<Kernel> found;
  [[maybe_unused]] const auto add = [&](std::string_view name,
                                        const decltype(Kernel::round)* round) {
    if (round != nullptr && *round != nullptr) {
      found.push_back({name, *round});
    }
  };
#if HWY_ARCH_X86
  __builtin_cpu_init();
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
      __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma")) {
    if (__builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
        __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl")) {
      add("avx512", HWY_CHOOSE_AVX3(kRound));
    }
    add("avx2", HWY_CHOOSE_AVX2(kRound));
  }
#elif HWY_ARCH_ARM_A64
  add("neon", HWY_CHOOSE_NEON(kRound));
#endif
  found.push_back(
      {"portable", [](std::string_view text, Progress&, Writer&) { return text.size(); }});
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
