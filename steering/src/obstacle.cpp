#include "ploy/steering/obstacle.hpp"

#include <limits>

#include "instantiate.hpp"
#include "segment.hpp"

namespace ploy::steering {

template <int D>
Clearance<D> clearance(const Obstacle<D>& obstacle, Vec<D> point) {
    const Vec<D> offset = flattened_for(obstacle, point - obstacle.from);
    const Vec<D> spine = flattened_for(obstacle, obstacle.to - obstacle.from);
    const Vec<D> outward = away_from_spine(spine, offset);
    const float size = length(outward);
    return {size - obstacle.radius, size > tiny ? outward / size : left_of(direction(spine))};
}

template <int D>
std::optional<Hit<D>> raycast(Obstacles<D> obstacles, Vec<D> from, Vec<D> to, float radius) {
    float first = std::numeric_limits<float>::infinity();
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

PLOY_IN_2D_AND_3D(clearance);
PLOY_IN_2D_AND_3D(raycast);
PLOY_IN_2D_AND_3D(is_clear);

}  // namespace ploy::steering
