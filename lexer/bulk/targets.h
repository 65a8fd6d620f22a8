// Which instruction sets Highway compiles for, whatever the -march flag, and which can run here.
//
// Highway's own dispatch is in libhwy.so. Debian's takes 5 ms to load, which is longer than the
// command runs, and a wheel or a fuzzing runner does not have it. So the processor is asked
// directly, and a test compares the result with hwy::SupportedTargets().
#pragma once

#include <tslex/core/compiler.h>

#if defined(__x86_64__)

#define TSLEX_HAS_AVX 1
#define TSLEX_HAS_NEON 0
#define HWY_DISABLED_TARGETS (~(HWY_AVX3 | HWY_AVX2 | HWY_EMU128 | HWY_SCALAR))
#define HWY_COMPILE_ALL_ATTAINABLE
// The kernels use neither, so the processor need not have them.
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_F16C

namespace tslex::TSLEX_RELEASE::detail::bulk {

inline bool canRunAvx2() {
  __builtin_cpu_init();  // This may run before the runtime's own initializer.
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi") &&
         __builtin_cpu_supports("bmi2") && __builtin_cpu_supports("fma");
}

inline bool canRunAvx512() {
  return canRunAvx2() && __builtin_cpu_supports("avx512f") && __builtin_cpu_supports("avx512bw") &&
         __builtin_cpu_supports("avx512cd") && __builtin_cpu_supports("avx512dq") &&
         __builtin_cpu_supports("avx512vl");
}

}  // namespace tslex::TSLEX_RELEASE::detail::bulk

// The kernels read masks as little-endian integers.
#elif defined(__aarch64__) && defined(__ARM_NEON) && !defined(__ARM_BIG_ENDIAN)

#define TSLEX_HAS_AVX 0
#define TSLEX_HAS_NEON 1
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#define HWY_COMPILE_ONLY_STATIC
// With run-time dispatch, Highway would compile NEON with AES, which a processor may lack.
#define TOOLCHAIN_MISS_SYS_AUXV_H

#else

#define TSLEX_HAS_AVX 0
#define TSLEX_HAS_NEON 0
#define HWY_COMPILE_ONLY_SCALAR

#endif
