#pragma once

#include <span>

#include "ploy/sim/tournament.hpp"
#include "ploy/sim/world.hpp"

namespace ploy::sim::detail {

struct Match {
    std::uint64_t seed = 0;
    /// The teams' names and, for each, whose standing it counts towards.
    std::span<const std::string> sides;
    std::span<const std::size_t> entrants;
};

/// Runs a fight to its end, and gives `blank` with that one fight in it.
[[nodiscard]] Result<Standings> referee(World& world, const Match& match, Standings blank);

}  // namespace ploy::sim::detail
