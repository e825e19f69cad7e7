#pragma once

#include <algorithm>
#include <limits>

#include "ploy/steering/obstacle.hpp"

namespace ploy::steering {

/// Gives a ray and a wall of no thickness something to meet at.
inline constexpr float thinnest = 2e-3F;

template <class V>
V nearest_on_segment(V from, V to, V point) {
    using Real = typename V::value_type;
    const V span = to - from;
    const Real size = dot(span, span);
    return size > 0 ? from + span * std::clamp<Real>(dot(point - from, span) / size, 0, 1) : from;
}

/// `v` without the height that an upright obstacle ignores.
template <int D, class V>
V flattened_for(const Obstacle<D>& obstacle, V v) {
    if constexpr (D == 3) v.z = obstacle.upright ? 0 : v.z;
    return v;
}

/// Whether the boxes round two segments are more than `room` apart, seen from above.
template <int D>
bool boxes_apart(Vec<D> a, Vec<D> b, Vec<D> c, Vec<D> d, float room) {
    for (int i = 0; i < 2; ++i) {
        if (std::min(a[i], b[i]) - std::max(c[i], d[i]) > room) return true;
        if (std::min(c[i], d[i]) - std::max(a[i], b[i]) > room) return true;
    }
    return false;
}

/// To a point from the nearest point of a segment. `offset` leads to it from the segment's start.
template <class V>
V away_from_spine(V spine, V offset) {
    const auto along = dot(offset, spine);
    const auto size = dot(spine, spine);
    if (along <= 0) return offset;
    if (along >= size) return offset - spine;
    // Projecting twice takes out the rounding, which would tilt the normal of a point near a long wall.
    const V rough = offset - spine * (along / size);
    return rough - spine * (dot(rough, spine) / size);
}

/// When `offset + step * t` comes within `radius` of the origin, from outside. Infinite if it does not.
template <class V, class Real>
Real ball_entry(V offset, V step, Real radius) {
    const Real closing = -dot(offset, step);
    if (closing <= 0) return std::numeric_limits<Real>::infinity();
    const Real size = dot(step, step);
    // Going by the nearest point keeps the precision that the usual discriminant loses on a long ray.
    const Real nearest = closing / size;
    const V miss = offset + step * nearest;
    const Real inside = radius * radius - dot(miss, miss);
    if (inside <= 0) return std::numeric_limits<Real>::infinity();
    return std::max<Real>(nearest - std::sqrt(inside / size), 0);
}

/// The same for coming within `reach` of a segment. What starts in contact may move along or away.
template <class V, class Real>
Real capsule_entry(V offset, V step, V spine, Real reach) {
    constexpr Real missed = std::numeric_limits<Real>::infinity();
    // Well above each type's rounding: how near counts as contact, and the sine of a slant that counts as along.
    constexpr auto contact = static_cast<Real>(std::is_same_v<Real, float> ? 2e-4 : 1e-10);
    constexpr auto slant = static_cast<Real>(std::is_same_v<Real, float> ? 1e-5 : 1e-9);
    const V outward = away_from_spine(spine, offset);
    if (dot(outward, outward) <= reach * reach * (1 + contact)) {
        return -dot(outward, step) > slant * length(outward) * length(step) ? 0 : missed;
    }
    const Real start = ball_entry(offset, step, reach);
    const Real size = length(spine);
    if (size <= tiny) return start;
    const V unit = spine / size;
    Real side = ball_entry(offset - unit * dot(offset, unit), step - unit * dot(step, unit), reach);
    if (side <= 1) {
        const Real along = dot(offset + step * side, unit);
        if (along < 0 || along > size) side = missed;
    }
    return std::min({start, side, ball_entry(offset - spine, step, reach)});
}

/// The share of the way at which a ball touches an obstacle, which is over 1 if it does not.
template <int D>
float obstacle_entry(const Obstacle<D>& obstacle, Vec<D> from, Vec<D> to, float radius) {
    const float reach = std::max(obstacle.radius + radius, thinnest);
    if (boxes_apart(from, to, obstacle.from, obstacle.to, reach)) return std::numeric_limits<float>::infinity();
    return capsule_entry(flattened_for(obstacle, from - obstacle.from), flattened_for(obstacle, to - from),
                         flattened_for(obstacle, obstacle.to - obstacle.from), reach);
}

}  // namespace ploy::steering
