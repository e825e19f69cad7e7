#pragma once

#include <vector>

#include "heuristics/abstraction.hpp"
#include "heuristics/tie_breaker.hpp"

namespace ploy::detail {

/// Finds flaws, for counterexample-guided refinement. It replays the abstraction's cheapest path from a real state, and
/// adds to `votes`, by fact, wherever a fact outside the pattern makes a step inapplicable or costlier. The facts with
/// most votes are the ones worth adding to the pattern.
Effort vote_for_flaws(const SearchData& search_data, const Condition& goal, const Abstraction& abstraction,
                      StateView start, TieBreaker& random, std::span<double> votes);

}  // namespace ploy::detail
