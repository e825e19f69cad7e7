#pragma once

#include <cstdio>
#include <cstdlib>

namespace ploy::fuzz {

/// Stops the program in the way that a fuzzer notices.
inline void require(bool holds, const char* promise) {
    if (holds) return;
    (void)std::fprintf(stderr, "broken promise: %s\n", promise);
    std::abort();
}

}  // namespace ploy::fuzz
