// Compiler hints. Each has a plain meaning where the compiler lacks it.
#pragma once

#if defined(__GNUC__) || defined(__clang__)
#define TSLEX_INLINE [[gnu::always_inline]] inline
#define TSLEX_NOINLINE [[gnu::noinline]]
#define TSLEX_FLATTEN [[gnu::flatten]]
#define TSLEX_COLD [[gnu::cold, gnu::noinline]]
#define TSLEX_LIKELY(condition) __builtin_expect(static_cast<bool>(condition), 1)
#define TSLEX_UNLIKELY(condition) __builtin_expect(static_cast<bool>(condition), 0)
#else
#define TSLEX_INLINE inline
#define TSLEX_NOINLINE
#define TSLEX_FLATTEN
#define TSLEX_COLD
#define TSLEX_LIKELY(condition) (condition)
#define TSLEX_UNLIKELY(condition) (condition)
#endif
