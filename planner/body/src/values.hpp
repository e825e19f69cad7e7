#pragma once

#include <algorithm>
#include <cmath>

#include "ploy/body/actor.hpp"
#include "ploy/body/components.hpp"

// Conversions between the planner's numbers and the body's.
namespace ploy::body {

[[nodiscard]] inline float value_of(const Quantity& quantity, StateView facts) {
    if (!quantity.expression) return quantity.constant;
    const double value = quantity.expression->evaluate(facts);
    return static_cast<float>(std::clamp<double>(std::isnan(value) ? 0 : value, quantity.min, quantity.max));
}

[[nodiscard]] inline Point to_point(Vec v) { return {v.x, v.y, v.z}; }

[[nodiscard]] inline Target to_target(const std::optional<Sighting>& sighting) {
    return sighting ? Target::at(to_point(sighting->body.position), to_thing(sighting->handle)) : Target::missing();
}

/// Where one that a finder chose is now.
[[nodiscard]] std::optional<Sighting> follow(Context& context, const Finder& finder, Handle chosen);

}  // namespace ploy::body
