#include "paths/path_space.hpp"

#include <algorithm>

#include "segment.hpp"

namespace ploy::steering::detail {
namespace {

/// What the caller's own test of a leg is taken to cost.
constexpr Work passable_work = 200;

/// `extent` is how far from the origin an obstacle reaches.
float padding_at(float radius, float extent) {
    return 0.002F * std::max(radius, thinnest) + resolution_at(Vec2(extent));
}

}  // namespace

float PathSpace::padding(ObstacleIndex index) const {
    const Obstacle<3>& obstacle = (*this)[index];
    const float ends = std::max(
        {std::abs(obstacle.from.x), std::abs(obstacle.from.y), std::abs(obstacle.to.x), std::abs(obstacle.to.y)});
    return padding_at(radius(), ends + obstacle.radius);
}

void PathSpace::resume(const ObstacleTree& fixed, const PathSearch::Passable& passable) {
    fixed_ = &fixed;
    passable_ = &passable;
    margin_ = radius() + thinnest + 3 * padding_at(radius(), std::max(fixed.extent(), extra.extent()));
    work = 0;
}

std::optional<ObstacleIndex> PathSpace::first_hit(Vec3 from, Vec3 to) {
    std::optional<ObstacleIndex> hit;
    float first = 1;
    each_along(from, to, [&](ObstacleIndex index) {
        const float share = obstacle_entry((*this)[index], from, to, radius());
        if (hit ? share < first : share <= 1) {
            hit = index;
            first = share;
        }
        return first;
    });
    return hit;
}

bool PathSpace::is_clear(Vec3 from, Vec3 to, float radius) {
    bool clear = true;
    each_along(from, to, [&](ObstacleIndex index) {
        clear = clear && obstacle_entry((*this)[index], from, to, radius) > 1;
        return clear ? 1.0F : -1.0F;
    });
    return clear;
}

bool PathSpace::is_passable(Vec3 from, Vec3 to) {
    if (!*passable_) return true;
    work += passable_work;
    return (*passable_)(from, to);
}

float PathSpace::room_at(Vec3 point) {
    float least = radius();
    each_near(point, 0,
              [&](ObstacleIndex index) { least = std::min(least, clearance((*this)[index], point).distance); });
    return least;
}

std::optional<Vec3> PathSpace::pushed_clear(Vec3 point) {
    constexpr int most_passes = 32;
    for (int pass = 0; pass < most_passes; ++pass) {
        bool pushed = false;
        each_near(Vec2(point), 0, [&](ObstacleIndex index) {
            const Clearance<3> gap = clearance((*this)[index], point);
            const float depth = std::max(radius(), thinnest) + 2 * padding(index) - gap.distance;
            if (depth <= 0) return;
            point += gap.normal * (depth + padding(index));
            pushed = true;
        });
        if (!pushed) return point;
    }
    return std::nullopt;
}

}  // namespace ploy::steering::detail
