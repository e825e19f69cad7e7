#pragma once

#include <optional>

#include "trace.hpp"

namespace ploy::explain::detail {

/// Looks for the fewest facts to change so that the goal has a plan, starting with those that the trace blames.
[[nodiscard]] std::optional<Remedy> find_remedy(const Analysis& analysis, const Query& query, GoalId goal,
                                                const Trace& trace, BudgetedSearch& searcher);

}  // namespace ploy::explain::detail
