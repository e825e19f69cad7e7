#pragma once

#include <cstddef>

namespace ploy::detail {

inline constexpr std::size_t cache_line = 64;

/// Starts fetching memory that is about to be used. Thousands of agents do not fit in a core's own cache, and most
/// have so little to do in a tick that waiting for memory would be most of the time.
#if defined(__GNUC__)
// Forced inline, or GCC sees a function without effects and drops the calls.
[[gnu::always_inline]] inline void prefetch(const void* start, std::size_t bytes = 1) {
    for (std::size_t at = 0; at < bytes; at += cache_line) __builtin_prefetch(static_cast<const char*>(start) + at, 1);
    // It need not begin where a line does.
    if (bytes > cache_line) __builtin_prefetch(static_cast<const char*>(start) + bytes - 1, 1);
}
#else
inline void prefetch(const void* /*start*/, std::size_t /*bytes*/ = 1) {}
#endif

}  // namespace ploy::detail
