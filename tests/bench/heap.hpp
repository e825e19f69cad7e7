#pragma once

#include <cstdlib>

#if defined(__GLIBC__)
#include <malloc.h>
#endif

namespace ploy::bench {

/// All that the process has allocated, or 0 where the C library does not say.
inline double heap_megabytes() {
#if defined(__GLIBC__)
    const auto heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
#else
    return 0;
#endif
}

}  // namespace ploy::bench
