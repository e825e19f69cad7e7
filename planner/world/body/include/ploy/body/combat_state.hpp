#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "ploy/body/effect.hpp"
#include "ploy/body/surroundings.hpp"

// The plain data that the combat module keeps in each actor. It is declared here so that an actor stays one value.
namespace ploy::body {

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

/// Without the combat module, this stays as it begins.
struct CombatState {
    /// The enemy that it has in mind, and the seconds since it last saw it.
    std::optional<Sighting> enemy;
    float enemy_unseen = 0;
    /// Seconds until it next looks for a nearer one.
    float enemy_review = 0;
    /// Who last hit it, and how many seconds ago.
    Handle attacker;
    float since_hit = unbounded;
    /// The health that `mortal` gives the whole agent, apart from that of any parts.
    Health hull;
    /// Once destroyed it should leave the world, rather than lie there.
    bool vanishes = false;
    /// The last number that `Context::new_swing` gave.
    std::uint32_t swings = 0;
    /// Those made in the last step.
    std::vector<Attack> attacks;
};

}  // namespace ploy::body
