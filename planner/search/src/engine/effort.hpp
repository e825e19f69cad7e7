#pragma once

#include <algorithm>
#include <cstdint>

#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// Work, counted and not timed, in units of roughly a nanosecond. It lets a search share its time among its methods,
/// and a game among its searches, in the same way on every machine.
using Effort = std::uint64_t;

/// What a budget for one tick calls a node.
inline constexpr Effort effort_per_node = 128;

/// At least 1, so that the nodes used tell exactly how many steps a search has taken.
[[nodiscard]] inline NodeCount to_nodes(Effort effort) {
    return std::max<NodeCount>(1, (effort + effort_per_node / 2) / effort_per_node);
}

}  // namespace ploy::detail
