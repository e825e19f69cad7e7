#pragma once

#include <memory_resource>

#include "ploy/search/plan.hpp"

namespace ploy::detail {

struct GoalOfThing {
    RankedGoal ranked;
    /// Lower for a thing that was added earlier.
    std::uint64_t order = 0;
};

/// Replaces `wanted` with the wanted goals of the things that the query's agent knows of, in no fixed order. `state` is
/// the agent's, with its counts up to date, and is left with some thing bound.
void list_thing_goals(const Domain& domain, const Query& query, State& state, std::pmr::vector<GoalOfThing>& wanted);

}  // namespace ploy::detail
