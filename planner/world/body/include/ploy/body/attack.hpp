#pragma once

#include <bitset>
#include <cstdint>
#include <string>

#include "ploy/body/stats.hpp"
#include "ploy/body/types.hpp"

namespace ploy::body {

/// A change to some of a body's stats that wears off. One of the same name replaces it.
struct Effect {
    /// A copy, since an effect can outlast the Species that caused it.
    std::string name;
    Tag tag;
    /// The time that is left. At 0 there is no effect.
    float seconds = 0;
    /// By `Stat`: those that become `scale` times their value, plus `add`.
    std::bitset<stat_count> stats;
    float scale = 1;
    float add = 0;
    /// The agent stops, cancels what it runs and starts nothing.
    bool stun = false;
    /// Its whole length in seconds, until the world has noticed it and set this to 0.
    float begun = 0;
};

/// What an attack does to whomever it hits.
struct Payload {
    float damage = 0;
    /// The slot aimed at, which takes the damage with the chance `precision`. Otherwise a part is chosen by size.
    Tag slot;
    float precision = 1;
    /// The speed added, away from the attack, in units/s.
    float knockback = 0;
    Effect effect;
    /// Whether it hurts the attacker's team too. It never hurts the attacker.
    bool friendly_fire = false;
};

/// A strategy's request that the world hurt others. Whoever owns the world resolves it.
struct Attack {
    enum class Shape : std::uint8_t {
        /// Hits all that touch the ball of `radius` at `position`.
        hitbox,
        /// Hits the first agent or obstacle within `range` along `direction`.
        ray,
        /// As a ray, but flies there at `speed` as a ball of `radius`.
        projectile,
        /// Hits all that touch the ball of `radius` at `position` and are not behind an obstacle, for `seconds`.
        area,
    };
    Shape shape = Shape::hitbox;
    Vec position{0.0F};
    /// A unit vector.
    Vec direction{1, 0, 0};
    float radius = 0;
    float range = 0;
    float speed = 0;
    /// Above 0, a projectile ends as an area of this radius.
    float blast = 0;
    float seconds = 0;
    /// With a number from `Context::new_swing`, an area or a hitbox made tick after tick hits each victim once.
    std::uint32_t swing = 0;
    Payload payload;
};

}  // namespace ploy::body
