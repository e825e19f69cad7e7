#pragma once

#include <algorithm>

#include "engine/effort.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::detail {

/// Beside its nodes, a search is limited to this much effort and memory for each of them. Otherwise a task with many
/// actions or long states could take any time, and any memory, within its budget.
inline constexpr Effort effort_for_each_node = 2400;
inline constexpr std::size_t bytes_for_each_node = 400;
/// Beyond this, the limits that follow from a budget would overflow.
inline constexpr NodeCount most_nodes = NodeCount{1} << 36U;

[[nodiscard]] inline std::size_t bytes_allowed(const Query& query) {
    constexpr std::size_t least_bytes = std::size_t{4} << 20U;
    const NodeCount bytes = std::min(query.max_nodes, most_nodes) * bytes_for_each_node;
    return static_cast<std::size_t>(std::min<NodeCount>(std::max<NodeCount>(bytes, least_bytes), query.max_bytes));
}

}  // namespace ploy::detail
