#include "ploy/steering/obstacle.hpp"

#include <limits>

#include "instantiate.hpp"
#include "segment.hpp"

namespace ploy::steering {
namespace {

constexpr float never = std::numeric_limits<float>::infinity();
/// Gives a ray and a wall of no thickness something to meet at.
constexpr float thinnest = 2e-3F;

/// When `offset + step * t` comes within `radius` of the origin, from outside.
template <int D>
float ball_entry(Vec<D> offset, Vec<D> step, float radius) {
    const float closing = -dot(offset, step);
    if (closing <= 0) return never;
    const float size = length_squared(step);
    // Going by the nearest point keeps the precision that the usual discriminant loses on a long ray.
    const float nearest = closing / size;
    const float inside = radius * radius - length_squared(offset + step * nearest);
    if (inside <= 0) return never;
    return std::max(nearest - std::sqrt(inside / size), 0.0F);
}

template <int D>
bool boxes_apart(Vec<D> a, Vec<D> b, Vec<D> c, Vec<D> d, float room) {
    for (int i = 0; i < 2; ++i) {
        if (std::min(a[i], b[i]) > std::max(c[i], d[i]) + room) return true;
        if (std::max(a[i], b[i]) < std::min(c[i], d[i]) - room) return true;
    }
    return false;
}

template <int D>
Vec<D> away_from_spine(Vec<D> spine, Vec<D> offset) {
    const float along = dot(offset, spine);
    const float size = length_squared(spine);
    if (along <= 0) return offset;
    if (along >= size) return offset - spine;
    // Projecting twice takes out the rounding, which would tilt the normal of a point near a long wall.
    const Vec<D> rough = offset - spine * (along / size);
    return rough - spine * (dot(rough, spine) / size);
}

/// The share of the way at which the ball touches, which is over 1 if it does not.
template <int D>
float obstacle_entry(const Obstacle<D>& obstacle, Vec<D> from, Vec<D> to, float radius) {
    const float reach = std::max(obstacle.radius + radius, thinnest);
    if (boxes_apart(from, to, obstacle.from, obstacle.to, reach)) return never;
    const Vec<D> step = as_seen_by(obstacle, to - from);
    const Vec<D> offset = as_seen_by(obstacle, from - obstacle.from);
    const Vec<D> spine = as_seen_by(obstacle, obstacle.to - obstacle.from);

    const Vec<D> outward = away_from_spine(spine, offset);
    constexpr float contact = 1.0002F;
    if (length_squared(outward) <= reach * reach * contact) {
        const float inward = -dot(direction(outward), step);
        return inward > 1e-5F * length(step) ? 0 : never;
    }
    const float ends = ball_entry(offset, step, reach);
    const float size = length(spine);
    if (size <= tiny) return ends;
    const Vec<D> unit = spine / size;
    float side = ball_entry(across(offset, unit), across(step, unit), reach);
    if (side <= 1) {
        const float along = dot(offset + step * side, unit);
        if (along < 0 || along > size) side = never;
    }
    return std::min({ends, side, ball_entry(offset - spine, step, reach)});
}

template <int D>
Vec<D> without_inward(Vec<D> v, Vec<D> normal) {
    return v - normal * std::min(dot(v, normal), 0.0F);
}

}  // namespace

template <int D>
Clearance<D> clearance(const Obstacle<D>& obstacle, Vec<D> point) {
    const Vec<D> offset = as_seen_by(obstacle, point - obstacle.from);
    const Vec<D> spine = as_seen_by(obstacle, obstacle.to - obstacle.from);
    const Vec<D> outward = away_from_spine(spine, offset);
    const float size = length(outward);
    return {size - obstacle.radius, size > tiny ? outward / size : left_of(direction(spine))};
}

template <int D>
std::optional<Hit<D>> raycast(Obstacles<D> obstacles, Vec<D> from, Vec<D> to, float radius) {
    float first = never;
    std::size_t index = 0;
    for (std::size_t i = 0; i < obstacles.size(); ++i) {
        const float share = obstacle_entry(obstacles[i], from, to, radius);
        if (share < first) {
            first = share;
            index = i;
        }
    }
    if (first > 1) return std::nullopt;
    const Vec<D> position = from + (to - from) * first;
    return Hit<D>{distance(from, to) * first, position, clearance(obstacles[index], position).normal, index};
}

template <int D>
bool is_clear(Obstacles<D> obstacles, Vec<D> from, Vec<D> to, float radius) {
    return std::ranges::all_of(
        obstacles, [&](const Obstacle<D>& obstacle) { return obstacle_entry(obstacle, from, to, radius) > 1; });
}

template <int D>
bool keep_out(Body<D>& body, Vec<D> previous, Obstacles<D> obstacles) {
    constexpr int most_slides = 4;
    const Vec<D> wanted = body.position;
    Vec<D> from = previous;
    for (int slide = 1; slide <= most_slides; ++slide) {
        const auto hit = raycast(obstacles, from, body.position, body.radius);
        if (!hit) break;
        from = hit->position;
        body.position = slide < most_slides ? from + without_inward(body.position - from, hit->normal) : from;
        body.velocity = without_inward(body.velocity, hit->normal);
    }
    push_clear(obstacles, body.position, std::max(body.radius, thinnest));
    return body.position != wanted;
}

PLOY_IN_2D_AND_3D(clearance);
PLOY_IN_2D_AND_3D(raycast);
PLOY_IN_2D_AND_3D(is_clear);
PLOY_IN_2D_AND_3D(keep_out);

}  // namespace ploy::steering
