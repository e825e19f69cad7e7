#include "ploy/body/surroundings.hpp"

namespace ploy::body {

const Presence* Surroundings::nearest(Vec centre, float range, Tag tag, Accept accept) const {
    const Presence* best = nullptr;
    float least = 0;
    each_near(centre, range, [&](const Presence& other) {
        const float gap = steering::length_squared(other.body.position - centre);
        if ((best && gap >= least) || (tag.valid() && !other.has(tag)) || !accept(other)) return;
        best = &other;
        least = gap;
    });
    return best;
}

const Presence* Surroundings::nearest_enemy(Vec centre, float range, Tag team, Accept accept) const {
    return nearest(centre, range, {},
                   [&](const Presence& other) { return other.is_agent() && other.team != team && accept(other); });
}

Health Surroundings::health(Handle /*agent*/, Tag /*slot*/) const { return {1, 1}; }
std::span<const Obstacle> Surroundings::obstacles() const { return {}; }
const PathFinder* Surroundings::paths() const { return nullptr; }

}  // namespace ploy::body
