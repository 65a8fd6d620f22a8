// The versioned namespace, and compiler hints.
//
// There is no include guard: the drop-in undefines these macros when it ends, so each header that
// uses one includes this file itself.

// Every symbol holds this name, so that code built with two releases of tslex can share a process.
#define TSLEX_RELEASE v0_2_0

// Emulates an inline namespace, which C++17 does not allow in a nested namespace definition.
namespace tslex {
namespace TSLEX_RELEASE {}
using namespace TSLEX_RELEASE;
}  // namespace tslex

// NEON needs __builtin_convertvector, which g++ has from version 9. It is untried under nvcc.
#if defined(__GNUC__) && defined(__SSE2__)
#define TSLEX_HAS_LANES
#elif defined(__AARCH64EL__) && defined(__ARM_NEON) && !defined(__NVCC__)
#if defined(__clang__) || __GNUC__ >= 9
#define TSLEX_HAS_LANES
#endif
#endif

#if defined(__GNUC__) || defined(__clang__)
// For members of torch::jit's classes, which cannot be in that namespace. Otherwise a linker or
// loader could keep one weak definition for PyTorch's lexer and for each release of ours.
#define TSLEX_OWN_SYMBOL [[gnu::abi_tag("tslex_v0_2_0")]]
#define TSLEX_INLINE [[gnu::always_inline]] inline
#define TSLEX_NOINLINE [[gnu::noinline]]
#define TSLEX_FLATTEN [[gnu::flatten]]
#define TSLEX_COLD [[gnu::cold, gnu::noinline]]
#ifdef __clang__
#define TSLEX_ASSUME(condition) __builtin_assume(condition)
#else
#define TSLEX_ASSUME(condition) ((condition) ? void() : __builtin_unreachable())
#endif
#define TSLEX_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define TSLEX_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
#else
#define TSLEX_OWN_SYMBOL
#define TSLEX_INLINE inline
#define TSLEX_NOINLINE
#define TSLEX_FLATTEN
#define TSLEX_COLD
#define TSLEX_ASSUME(condition)
#define TSLEX_LIKELY(condition) (condition)
#define TSLEX_UNLIKELY(condition) (condition)
#endif
