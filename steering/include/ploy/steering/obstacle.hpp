#pragma once

#include <cstddef>
#include <optional>

#include "ploy/steering/body.hpp"

namespace ploy::steering {

/// Everything within `radius` of a segment: a rock where its ends meet, a wall where they do not.
template <int D>
struct Obstacle {
    Vec<D> from{0.0F};
    Vec<D> to{0.0F};
    float radius = 0;
    /// In 3D, it reaches up and down without end.
    bool upright = false;
    bool operator==(const Obstacle&) const = default;
};

template <int D>
using Obstacles = SpanOf<const Obstacle<D>>;

/// A disc or a ball.
template <int D>
[[nodiscard]] Obstacle<D> rock(Vec<D> centre, float radius) {
    return {centre, centre, radius, false};
}

template <int D>
[[nodiscard]] Obstacle<D> wall(Vec<D> from, Vec<D> to, float thickness = 0) {
    return {from, to, thickness / 2, true};
}

/// How a point stands to an obstacle.
template <int D>
struct Clearance {
    float distance = 0;   ///< From the surface; negative inside.
    Vec<D> normal{0.0F};  ///< The shortest way out.
};

template <int D>
[[nodiscard]] Clearance<D> clearance(const Obstacle<D>& obstacle, Vec<D> point);

template <int D>
struct Hit {
    float distance = 0;
    Vec<D> position{0.0F};  ///< Of the centre of the moving ball when it touches.
    Vec<D> normal{0.0F};
    std::size_t obstacle = 0;
};

/// The first thing that a ball of `radius` meets on its way. One that starts in contact may move along or away.
template <int D>
[[nodiscard]] std::optional<Hit<D>> raycast(Obstacles<D> obstacles, Vec<D> from, Vec<D> to, float radius = 0);
/// Whether `raycast` would meet nothing. With no radius, this is line of sight.
template <int D>
[[nodiscard]] bool is_clear(Obstacles<D> obstacles, Vec<D> from, Vec<D> to, float radius = 0);

/// Makes obstacles solid. Call it after moving a body from `previous`: at any speed it slides along them
/// and never through, and loses the velocity that led into them. Says whether it touched one.
template <int D>
bool keep_out(Body<D>& body, Vec<D> previous, Obstacles<D> obstacles);

}  // namespace ploy::steering
