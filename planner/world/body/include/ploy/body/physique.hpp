#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/body/combat_state.hpp"
#include "ploy/body/effect.hpp"
#include "ploy/body/journey.hpp"
#include "ploy/body/surroundings.hpp"
#include "ploy/steering/random.hpp"

namespace ploy::body {

/// How an agent takes part in crowd avoidance.
struct AvoidanceSettings {
    int priority = 0;
    float horizon = 0;
    float range = 0;
};

/// All of an agent but its mind, as a plain value.
struct Physique : Presence, CombatState {
    /// Where it was spawned.
    Vec home{0.0F};
    steering::Random random;
    /// By `Stat`, after timed effects and knobs.
    std::array<float, stat_count> stats{};
    /// A bit for each `Stat` that a part or the file has ever given it. Those never go back to their defaults.
    std::uint32_t stats_given = 0;
    std::vector<Effect> effects;

    /// It no longer senses, acts or moves.
    bool destroyed = false;
    /// It has the `solid` component.
    bool solid = false;
    AvoidanceSettings avoidance;

    Journey journey;
    std::vector<PathBookmark> bookmarks;
    Unreached unreached;
    std::optional<Stall> stall;
    /// What its components keep in cells and knobs.
    std::vector<std::uint64_t> cells;
    std::vector<float> knobs;

    // What the last step gave.
    steering::Steering<3> steering;
    /// The thing that it has picked up, which the world should take away.
    Handle taken;
    /// The names of the timed effects that have worn off.
    std::vector<std::string> worn_off;
    std::vector<std::string_view> phases_begun;
    std::vector<Joint> joints;
    std::vector<Annotation> annotations;

    [[nodiscard]] float stat(Stat which) const { return stats[static_cast<std::size_t>(which)]; }
    [[nodiscard]] bool can_move() const { return stat(Stat::max_speed) > 0 && stat(Stat::max_acceleration) > 0; }
    [[nodiscard]] steering::Limits limits() const {
        return {stat(Stat::max_speed), stat(Stat::max_acceleration), steering::radians(stat(Stat::max_turn_rate)),
                steering::radians(stat(Stat::max_angular_acceleration))};
    }
};

}  // namespace ploy::body
