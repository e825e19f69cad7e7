#pragma once

#include <algorithm>
#include <cmath>

#include "ploy/body/actor.hpp"
#include "ploy/body/library.hpp"

// Conversions between the planner's numbers and the body's.
namespace ploy::body {

[[nodiscard]] inline float value_of(const Quantity& quantity, StateView facts) {
    if (!quantity.expression) return quantity.constant;
    const double value = quantity.expression->evaluate(facts);
    return static_cast<float>(std::clamp<double>(std::isnan(value) ? 0 : value, quantity.min, quantity.max));
}

/// Below this, sums of squares are finite, and flocks and crowds accept a position.
inline constexpr float furthest = 1e15F;

// Each is false for a NaN.
[[nodiscard]] inline bool is_sound(Vec v) { return steering::length_squared(v) < furthest * furthest; }
[[nodiscard]] inline bool is_amount(float amount) { return amount >= 0 && amount <= unbounded; }
[[nodiscard]] inline bool is_sound(const Presence& other) {
    const Kinematics& body = other.body;
    const Vec squares = body.position * body.position + body.velocity * body.velocity + body.forward * body.forward +
                        body.spin * body.spin;
    return squares.x + squares.y + squares.z + body.radius * body.radius + other.rank * other.rank <
               furthest * furthest &&
           body.radius >= 0;
}

/// Flocks and crowds refuse all their members if one is faster than they allow, as a hard knock can make it.
[[nodiscard]] inline Vec swarm_velocity(Vec velocity) {
    constexpr float fastest = 9e5F;
    return steering::length_squared(velocity) > fastest * fastest ? steering::truncate(velocity, fastest) : velocity;
}

[[nodiscard]] inline Point to_point(Vec v) { return {v.x, v.y, v.z}; }

[[nodiscard]] inline std::optional<Sighting> sighting_of(const Presence* other) {
    return other ? std::optional(Sighting::of(*other)) : std::nullopt;
}

[[nodiscard]] inline Target to_target(const std::optional<Sighting>& sighting) {
    return sighting ? Target::at(to_point(sighting->body.position), to_thing(sighting->handle)) : Target::missing();
}

/// Where one that a selector chose is now.
[[nodiscard]] std::optional<Sighting> follow(Context& context, const TargetSelector& selector, Handle chosen);

}  // namespace ploy::body
