#pragma once

/// For the few functions that a search calls for every node. Compilers stop inlining in a large batch of sources.
#if defined(__GNUC__)
#define PLOY_ALWAYS_INLINE [[gnu::always_inline]] inline
#define PLOY_INLINED_LAMBDA __attribute__((always_inline))
#elif defined(_MSC_VER)
#define PLOY_ALWAYS_INLINE __forceinline
#define PLOY_INLINED_LAMBDA
#else
#define PLOY_ALWAYS_INLINE inline
#define PLOY_INLINED_LAMBDA
#endif
