#pragma once

#include <array>

#include "ploy/body/context.hpp"
#include "ploy/body/stats.hpp"

namespace ploy::body {

/// By `Stat`: the agent's own stat or fact, or the fallback where it has neither.
[[nodiscard]] std::array<Quantity, stat_count> stat_sources(const Domain& domain);

}  // namespace ploy::body
