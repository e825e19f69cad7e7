#pragma once

#include <span>
#include <vector>

#include "ploy/core/result.hpp"
#include "ploy/search/query.hpp"

namespace ploy {

class Search;

/// A wanted goal and its priority. A priority that is undefined ranks last.
struct RankedGoal {
    GoalId goal;
    double priority = 0;
    bool met = false;
};

/// The goal's priority in that state, adjusted by its entry in `weights` if it has one. NaN where undefined.
[[nodiscard]] double priority_of(const Domain& domain, GoalId goal, StateView state,
                                 std::span<const GoalWeight> weights = {});

/// Replaces `ranked` with the wanted goals, highest priority first and ties in the Domain's order.
void rank_goals(const Domain& domain, StateView state, std::vector<RankedGoal>& ranked,
                std::span<const GoalWeight> weights = {});

/// Plans to the end in one call. Without a goal it chooses as an agent does: the wanted, unmet goal of highest
/// priority that has a plan, leaving met the `hold` goals above it. Each goal gets `max_nodes`; one that runs out
/// is passed over, and the status is `out_of_budget` only if no lower goal has a plan.
[[nodiscard]] Result<Plan> find_plan(const Domain& domain, const Query& query = {});

/// As above, in the memory of a Search that is kept for many queries.
[[nodiscard]] Result<Plan> find_plan(const Domain& domain, const Query& query, Search& search);

namespace detail {
[[nodiscard]] Result<> check_weight(const GoalInfo& goal, GoalWeight weight);
}

}  // namespace ploy
