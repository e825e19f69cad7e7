#pragma once

#include <vector>

#include "heuristics/abstraction.hpp"
#include "heuristics/random.hpp"

namespace ploy::detail {

/// Follows an abstraction's cheapest path from a real state, and adds to `votes`, by fact, wherever a fact outside
/// the pattern makes that path wrong or dearer. The facts with most votes are the ones worth adding.
Effort vote_for_flaws(const Planning& planning, const Condition& goal, const Abstraction& abstraction, StateView start,
                      TieBreaker& random, std::span<double> votes);

}  // namespace ploy::detail
