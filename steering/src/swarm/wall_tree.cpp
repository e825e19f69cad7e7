#include "swarm/wall_tree.hpp"

#include <algorithm>
#include <glm/common.hpp>
#include <limits>

namespace ploy::steering::detail {
namespace {

/// Discs keep this fraction of their radius from walls, so that rounding their positions cannot put them inside.
constexpr float wall_skin = 1e-3F;

// In doubles, because a long wall's ends may be far from a disc that is very near it.
NearWall measure_wall(const Obstacle<2>& wall, glm::dvec2 centre, float radius) {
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

WallTree::WallTree(Obstacles<2> walls) : walls_(walls.begin(), walls.end()) {
    nodes_.reserve(2 * walls.size());
    build(0, static_cast<std::uint32_t>(walls.size()));
}

void WallTree::build(std::uint32_t begin, std::uint32_t end) {
    const auto walls = std::span(walls_).subspan(begin, end - begin);
    Node node{walls.front().from, walls.front().from, 0, begin};
    for (const Obstacle<2>& wall : walls) {
        node.low = glm::min(node.low, glm::min(wall.from, wall.to) - wall.radius);
        node.high = glm::max(node.high, glm::max(wall.from, wall.to) + wall.radius);
    }
    const std::size_t number = nodes_.size();
    nodes_.push_back(node);
    if (walls.size() > 1) {
        const Vec2 size = node.high - node.low;
        const int axis = size.x < size.y ? 1 : 0;
        // A total order, so that every standard library gives the same tree.
        std::ranges::sort(walls, {}, [axis](const Obstacle<2>& each) {
            return std::array{
                each.from[axis] + each.to[axis], each.from.x, each.from.y, each.to.x, each.to.y, each.radius};
        });
        const std::uint32_t middle = begin + (end - begin) / 2;
        build(begin, middle);
        build(middle, end);
    }
    nodes_[number].after = static_cast<std::uint32_t>(nodes_.size());
}

void WallTree::find(Vec2 centre, float radius, float reach, NearWalls& near) const {
    near.count = 0;
    near.free_distance = std::numeric_limits<float>::infinity();
    const float padded = radius * (1 + wall_skin);
    const Vec2 low = centre - (padded + reach);
    const Vec2 high = centre + (padded + reach);
    for (std::uint32_t number = 0; number < nodes_.size();) {
        const Node& node = nodes_[number];
        if (node.high.x < low.x || node.low.x > high.x || node.high.y < low.y || node.low.y > high.y) {
            number = node.after;
        } else if (node.after == ++number) {
            const NearWall wall = measure_wall(walls_[node.wall], glm::dvec2(centre), padded);
            if (wall.gap < reach) insert_wall(near, wall, radius);
        }
    }
}

}  // namespace ploy::steering::detail
