#pragma once

#include <array>

#include "ploy/body/context.hpp"
#include "ploy/body/physique.hpp"

namespace ploy::body {

/// By `Stat`: the agent's own stat or fact, or the fallback where it has neither. `given` has a bit for each stat that
/// counts as its own because it has had it before.
[[nodiscard]] std::array<Quantity, stat_count> stat_sources(const Domain& domain, std::uint32_t given = 0);

}  // namespace ploy::body
