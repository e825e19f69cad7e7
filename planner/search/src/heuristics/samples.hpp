#pragma once

#include <vector>

#include "engine/planning.hpp"

namespace ploy::detail {

/// States that searches for the task might start from: the initial state, and variations on it.
[[nodiscard]] std::vector<State> sample_states(const Planning& planning, const Task& task);

}  // namespace ploy::detail
