#pragma once

#include <vector>

#include "engine/search_data.hpp"

namespace ploy::detail {

/// States that searches for the task might start from: the initial state, and variations on it.
[[nodiscard]] std::vector<State> sample_states(const SearchData& search_data, const Task& task);

}  // namespace ploy::detail
