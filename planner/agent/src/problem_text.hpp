#pragma once

#include <string>

#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// Spells out, by name, all that a search for the goal depends on. If two Domains give the same text, a plan or the
/// lack of one carries over from one to the other.
[[nodiscard]] std::string problem_text(const Domain& domain, StateView state, GoalId goal);

}  // namespace ploy::detail
