#pragma once

#include <vector>

#include "ploy/body/surroundings.hpp"
#include "ploy/model/result.hpp"

namespace ploy::body {

/// Has agents that are far from what matters sense and think less often, by setting their `Agent::think_interval`.
struct LevelOfDetail {
    struct Band {
        /// Units from the nearest focus.
        float beyond = 0;
        /// From 1 to `longest_think_interval`.
        int think_interval = 1;
        bool operator==(const Band&) const = default;
    };

    /// Such as each camera or player. With none, every agent is in the furthest band.
    std::vector<Vec> foci;
    /// Nearest first. An agent that is nearer than all of them thinks in every tick.
    std::vector<Band> bands;
    bool operator==(const LevelOfDetail&) const = default;

    [[nodiscard]] Result<> check() const;
    [[nodiscard]] int think_interval_at(Vec position) const;
};

}  // namespace ploy::body
