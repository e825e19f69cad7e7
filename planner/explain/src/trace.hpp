#pragma once

#include <vector>

#include "analysis.hpp"
#include "budgeted_search.hpp"
#include "outline.hpp"

namespace ploy::explain::detail {

/// Follows a goal down to what keeps it out of reach from `query.start`, which must be given. It is empty unless
/// that is proved. Held goals play no part.
[[nodiscard]] Trace trace_goal(const Analysis& analysis, const Query& query, GoalId goal, BudgetedSearch& searcher);
/// The same for an action that can never be taken.
[[nodiscard]] Trace trace_action(const Analysis& analysis, const Query& query, ActionId action,
                                 BudgetedSearch& searcher);

/// "`ammo` is 0 and no action changes it", for a condition that no action gives.
[[nodiscard]] std::string why_nothing_gives(const Analysis& analysis, const Expression& condition,
                                            std::span<const FactId> culprits, StateView state);

}  // namespace ploy::explain::detail
