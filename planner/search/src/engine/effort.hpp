#pragma once

#include <cstdint>

#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// Work, counted and not timed, in units of roughly a nanosecond. It lets a search weigh expanding nodes against
/// building heuristics in the same way on every machine.
using Effort = std::uint64_t;

inline constexpr Effort effort_per_node = 256;

[[nodiscard]] inline NodeCount to_nodes(Effort effort) { return effort / effort_per_node + 1; }

}  // namespace ploy::detail
