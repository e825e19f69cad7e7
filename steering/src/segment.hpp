#pragma once

#include <algorithm>

#include "ploy/steering/obstacle.hpp"

namespace ploy::steering {

template <int D>
Vec<D> nearest_on_segment(Vec<D> from, Vec<D> to, Vec<D> point) {
    const Vec<D> span = to - from;
    const float size = length_squared(span);
    return size > 0 ? from + span * std::clamp(dot(point - from, span) / size, 0.0F, 1.0F) : from;
}

/// `v` without the height that an upright obstacle ignores.
template <int D>
Vec<D> as_seen_by(const Obstacle<D>& obstacle, Vec<D> v) {
    return obstacle.upright ? resized<D>(Vec2(v)) : v;
}

/// Moves `point` until a ball of `radius` there overlaps nothing, and says whether it found such a place.
template <int D>
bool push_clear(Obstacles<D> obstacles, Vec<D>& point, float radius) {
    constexpr int passes = 8;
    constexpr float tolerance = 1e-5F;
    for (int pass = 0; pass < passes; ++pass) {
        float deepest = 0;
        for (const Obstacle<D>& obstacle : obstacles) {
            const Clearance<D> gap = clearance(obstacle, point);
            const float depth = radius - gap.distance;
            if (depth > 0) point += gap.normal * depth;
            deepest = std::max(deepest, depth);
        }
        if (deepest <= tolerance * (1 + length(point))) return true;
    }
    return false;
}

}  // namespace ploy::steering
