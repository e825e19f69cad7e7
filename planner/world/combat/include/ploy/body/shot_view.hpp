#pragma once

#include <cstddef>
#include <cstdint>

#include "ploy/body/types.hpp"

namespace ploy::body {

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

}  // namespace ploy::body
