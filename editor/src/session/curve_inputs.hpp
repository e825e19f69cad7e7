#pragma once

#include <string_view>
#include <vector>

#include "ploy/search/domain.hpp"

namespace ploy::editor {

/// The first few different things that the agent's goals, actions and formulas pass to a curve. Those that read a
/// thing's facts are left out, since they have no one value.
[[nodiscard]] std::vector<Expression> curve_inputs(const Domain& domain, std::string_view curve);

}  // namespace ploy::editor
