#pragma once

#include <cstddef>

#include "ploy/core/basics.hpp"

namespace ploy::cli {

/// A parallel-for that uses this many threads, of which the caller's is one. Empty for one thread.
[[nodiscard]] ParallelFor parallel_for_on(std::size_t threads);

}  // namespace ploy::cli
