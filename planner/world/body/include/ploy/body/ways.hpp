#pragma once

#include <compare>
#include <memory>
#include <span>

#include "ploy/body/surroundings.hpp"
#include "ploy/search/distances.hpp"

namespace ploy::body {

/// What decides where an agent can get to.
struct Walker {
    float radius = 0.5F;
    /// A place counts as reached if the agent's centre can get this near it.
    float reach = 1;
    /// Every place counts as reached, from as near as the agent can get.
    bool as_near_as_possible = false;
    bool can_move = true;
    auto operator<=>(const Walker&) const = default;
};

/// The ways of a world at one moment, from which plans get distances on foot. It never changes, so make a new one when
/// a door opens or shuts. A copy shares its answers, and any thread may ask.
class Ways {
public:
    /// Open ground.
    Ways();
    /// The obstacles are copied, and must be finite.
    Ways(std::span<const Obstacle> obstacles, int dimensions);
    Ways(std::shared_ptr<const PathFinder> paths, int dimensions);
    /// A game's own measure, for every agent that can move.
    explicit Ways(Distances own);

    /// The reference lasts as long as these Ways, and a copy of it for ever. Walkers of nearly one size share theirs.
    [[nodiscard]] const Distances& distances(Walker walker = {}) const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

}  // namespace ploy::body
