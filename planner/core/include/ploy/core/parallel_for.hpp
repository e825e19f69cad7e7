#pragma once

#include <cstddef>
#include <functional>

namespace ploy {

/// Calls `job` once for each index below `count`, on any threads and in any order, and returns when all are done.
/// With an empty one, Ploy runs the jobs on the calling thread. Results never depend on it.
using ParallelFor = std::function<void(std::size_t count, const std::function<void(std::size_t index)>& job)>;

}  // namespace ploy
