#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/body/attack.hpp"
#include "ploy/body/journey.hpp"
#include "ploy/body/surroundings.hpp"
#include "ploy/steering/random.hpp"

namespace ploy::body {

/// Where a target is, or was last seen. A plain place has no handle and no radius.
struct Sighting {
    Handle handle{};
    Kinematics body;
    /// False where it is only remembered.
    bool seen = true;

    [[nodiscard]] static Sighting of(const Presence& other) { return {other.handle, other.body}; }
    [[nodiscard]] static Sighting at(Vec position) { return {.body = {.position = position, .radius = 0}}; }
};

/// How an agent takes part in crowd avoidance.
struct AvoidanceSettings {
    int priority = 0;
    float horizon = 0;
    float range = 0;
};

/// All of an agent but its mind, as a plain value.
struct Physique : Presence {
    /// Where it was spawned.
    Vec home{0.0F};
    steering::Random random;
    /// By `Stat`, after timed effects and knobs.
    std::array<float, stat_count> stats{};
    /// A bit for each `Stat` that a part or the file has ever given it. Those never go back to their defaults.
    std::uint32_t stats_given = 0;
    std::vector<Effect> effects;

    /// The enemy that it has in mind, and the seconds since it last saw it.
    std::optional<Sighting> foe;
    float foe_unseen = 0;
    /// Seconds until it next looks for a nearer one.
    float foe_review = 0;
    /// Who last hit it, and how many seconds ago.
    Handle attacker;
    float since_hit = unbounded;
    /// The health of an agent that has no parts.
    Health hull;

    bool destroyed = false;
    /// Once destroyed it should leave the world, rather than lie there.
    bool vanishes = false;
    /// It has the `solid` component.
    bool solid = false;
    AvoidanceSettings avoidance;

    Journey journey;
    std::vector<PathBookmark> bookmarks;
    Unreached unreached;
    std::optional<Stall> stall;
    std::uint32_t swings = 0;
    /// What its components keep in cells and knobs.
    std::vector<std::uint64_t> cells;
    std::vector<float> knobs;

    // What the last step gave.
    steering::Steering<3> steering;
    std::vector<Attack> attacks;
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
