#include "swarm/near_walls.hpp"

#include <algorithm>
#include <limits>

namespace ploy::steering::detail {
namespace {

/// Discs keep this fraction of their radius from walls, so that rounding their positions cannot put them inside.
constexpr float wall_skin = 1e-3F;

// In doubles, because a long wall's ends may be far from a disc that is very near it.
NearWall measure_wall(const Obstacle<3>& wall, glm::dvec2 centre, float radius) {
    const glm::dvec2 along = glm::dvec2(wall.to) - glm::dvec2(wall.from);
    const glm::dvec2 offset = centre - glm::dvec2(wall.from);
    const double length_squared = glm::dot(along, along);
    const double fraction = length_squared > 0 ? std::clamp(glm::dot(offset, along) / length_squared, 0.0, 1.0) : 0;
    glm::dvec2 away = offset - along * fraction;
    const double distance = glm::length(away);
    if (distance == 0) away = length_squared > 0 ? glm::dvec2(-along.y, along.x) : glm::dvec2(1, 0);
    return {Vec2(away / glm::length(away)), static_cast<float>(distance - wall.radius - radius)};
}

void insert_wall(NearWalls& near, NearWall wall, float radius) {
    if (near.count == NearWalls::most) {
        NearWall& furthest = near.walls.back();
        const float dropped = std::max(wall.gap, furthest.gap);
        // Never quite zero, or a disc placed inside many walls could not leave them.
        near.free_distance = std::min(near.free_distance, std::max(dropped, radius * wall_skin));
        if (wall.gap >= furthest.gap) return;
        --near.count;
    }
    std::uint32_t at = near.count++;
    for (; at > 0 && wall.gap < near.walls[at - 1].gap; --at) near.walls[at] = near.walls[at - 1];
    near.walls[at] = wall;
}

}  // namespace

void find_near_walls(const ObstacleTree& walls, Vec2 centre, float radius, float reach, NearWalls& near) {
    near.count = 0;
    near.free_distance = std::numeric_limits<float>::infinity();
    const float padded = radius * (1 + wall_skin);
    walls.each_near(centre, padded + reach, [&](std::uint32_t index) {
        const NearWall wall = measure_wall(walls[index], glm::dvec2(centre), padded);
        if (wall.gap < reach) insert_wall(near, wall, radius);
    });
}

}  // namespace ploy::steering::detail
