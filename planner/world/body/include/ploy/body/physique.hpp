#pragma once

#include <algorithm>
#include <array>
#include <bitset>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "ploy/body/detail/actor_state.hpp"
#include "ploy/body/patrol_route.hpp"
#include "ploy/body/surroundings.hpp"
#include "ploy/core/detail/small_vector.hpp"
#include "ploy/search/domain.hpp"
#include "ploy/steering/motion.hpp"

namespace ploy::body {

/// The stats that a body reads every tick. A file sets them under these names.
enum class Stat : std::uint8_t {
    max_speed,
    max_acceleration,
    max_turn_rate,
    max_angular_acceleration,
    radius,
    sight_range,
    field_of_view,
    memory,
    damage_scale,
    armour,
    rank,
};
inline constexpr std::size_t stat_count = static_cast<std::size_t>(Stat::rank) + 1;

struct StatSpec {
    std::string_view name;
    std::string_view unit;
    /// What applies to an agent that does not have the stat.
    float fallback = 0;
    std::string_view help;
};

/// In the order of `Stat`.
[[nodiscard]] std::span<const StatSpec, stat_count> stat_specs();
/// Nothing for a stat that no body reads.
[[nodiscard]] std::optional<Stat> find_stat(std::string_view name);

struct StatReading {
    float value = 0;
    /// The agent does not have the stat, so `value` is its fallback.
    bool is_fallback = false;
};

/// By `Stat`: what the body of an agent with these facts goes by, before timed effects and knobs.
[[nodiscard]] std::array<StatReading, stat_count> stats_in(const Domain& domain, StateView facts);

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

// The plain data that the combat module keeps in each actor. It is declared here so that an actor stays one value.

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
    /// The last number that `Context::new_swing` gave.
    std::uint32_t swings = 0;
    /// Those made in the last step.
    LazyVector<Attack> attacks;
};

/// A weapon at work. All but projectiles linger for a moment, so that they can be seen.
struct ShotView {
    enum class Shape : std::uint8_t {
        /// A ball of `radius` at `to`, with a trail back to `from`.
        projectile,
        /// A line from `from` to `to`.
        ray,
        /// A ball of `radius` at `to`, swung by an agent at `from`.
        hitbox,
        /// All within `radius` of `to`.
        area,
    };
    Shape shape = Shape::projectile;
    Handle owner;
    std::size_t team_index = 0;
    Vec from{0};
    Vec to{0};
    float radius = 0;
    /// From 1 while it is live, down to 0 as it fades.
    float strength = 1;
};

/// Health that a strategy gives.
struct Heal {
    Handle patient;
    /// Left invalid, the most damaged part.
    Tag slot;
    float amount = 0;
};

/// Health that an agent has gained.
struct Healed {
    Handle healer;
    /// Invalid where no part gained any.
    SlotId slot;
    float amount = 0;
};

/// How an agent takes part in crowd avoidance.
struct AvoidanceSettings {
    int priority = 0;
    float horizon = 0;
    float range = 0;
};

/// What some strategies remember from one action to the next.
struct Habits {
    std::vector<PathBookmark> bookmarks;
    Unreached unreached;
    std::optional<Stall> stall;
    Patrol patrol;
};

/// The rarer things that a step can give.
struct Aftermath {
    /// The names of the timed effects that have worn off.
    std::vector<std::string> worn_off;
    /// Those that it gave and that the Stage could not apply, since the patient is not one of its actors.
    std::vector<Heal> heals;
    std::vector<Healed> healed;
    std::vector<Annotation> annotations;
};

/// All of an agent but its mind, as a plain value. A `LazyVector` reads as a `std::vector` does, and a `Lazy` as a
/// pointer that is never null. Each takes eight bytes until it is used.
struct Physique : Presence, CombatState {
    /// Where it was spawned.
    Vec home{0.0F};
    /// It no longer senses, acts or moves.
    bool destroyed = false;
    /// Once destroyed it should leave the world, rather than lie there.
    bool vanishes = false;
    /// It has the `solid` component.
    bool solid = false;
    steering::Random random;
    /// By `Stat`, after timed effects and knobs.
    std::array<float, stat_count> stats{};
    /// A bit for each `Stat` that a part or the file has ever given it. Those never go back to their defaults.
    std::uint32_t stats_given = 0;
    LazyVector<Effect> effects;
    Lazy<AvoidanceSettings> avoidance;

    Journey journey;
    Lazy<Habits> habits;
    /// What its components keep in cells and knobs. It has no knobs unless a component uses one.
    ploy::detail::SmallVector<std::uint64_t, 2> cells;
    LazyVector<float> knobs;

    // What the last step gave.
    steering::Steering<3> steering;
    /// The thing that it has picked up, which the world should take away.
    Handle taken;
    LazyVector<std::string_view> phases_begun;
    LazyVector<Joint> joints;
    Lazy<Aftermath> aftermath;

    [[nodiscard]] float stat(Stat which) const { return stats[static_cast<std::size_t>(which)]; }
    /// It is destroyed or stunned.
    [[nodiscard]] bool is_inactive() const {
        return destroyed || (!effects.empty() && std::ranges::any_of(effects, &Effect::stun));
    }
    [[nodiscard]] bool can_move() const { return stat(Stat::max_speed) > 0 && stat(Stat::max_acceleration) > 0; }
    [[nodiscard]] steering::Limits limits() const {
        return {stat(Stat::max_speed), stat(Stat::max_acceleration), steering::radians(stat(Stat::max_turn_rate)),
                steering::radians(stat(Stat::max_angular_acceleration))};
    }
};

}  // namespace ploy::body
