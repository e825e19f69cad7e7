#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <span>
#include <vector>

#include "ploy/steering/motion.hpp"
#include "ploy/steering/obstacle.hpp"

// Random obstacles on a plane, and an oracle for where a body can get among them.
namespace ploy::test {

/// Rocks, walls and boxes within about `half` of the origin. Coordinates are in sixteenths, so that many sides are in
/// line, and moving it all far from the origin changes nothing.
inline std::vector<steering::Obstacle<2>> random_obstacles(steering::Random& random, int count, float half) {
    using steering::Vec2;
    const auto number = [&](float low, float high) { return std::round(random.uniform(low, high) * 16) / 16; };
    std::vector<steering::Obstacle<2>> all;
    for (int i = 0; i < count; ++i) {
        const Vec2 at{number(-half, half), number(-half, half)};
        const Vec2 size{number(-5, 5), number(-5, 5)};
        const std::uint32_t kind = random.below(4);
        if (kind < 2) all.push_back(steering::rock(at, number(0.1F, 2)));
        if (kind == 2) all.push_back(steering::wall(at, at + size, random.below(2) == 0 ? 0.0F : 0.5F));
        if (kind < 3) continue;
        const std::array corners{at, at + Vec2(size.x, 0), at + size, at + Vec2(0, size.y), at};
        for (std::size_t side = 0; side < 4; ++side) all.push_back(steering::wall(corners[side], corners[side + 1]));
    }
    return all;
}

/// The points of a lattice that a body can surely get to from `start`, which must be one of them. Each has room for
/// the body and for half a step more, so it misses only gaps that are barely wide enough.
inline std::vector<steering::Vec2> flood_fill(std::span<const steering::Obstacle<2>> obstacles, steering::Vec2 start,
                                              float radius, float half) {
    using steering::Vec2;
    constexpr float pitch = 0.25F;
    const int side = 2 * static_cast<int>(half / pitch) + 1;
    const auto cell = [&](float coordinate) { return static_cast<int>(std::lround((coordinate + half) / pitch)); };
    const auto point = [&](int x, int y) { return Vec2(x, y) * pitch - half; };
    std::vector<bool> closed(static_cast<std::size_t>(side) * side);
    for (const steering::Obstacle<2>& obstacle : obstacles) {
        // Between two neighbours that are this clear, a body of `radius` touches nothing.
        const float room = std::hypot(radius * 1.03F + 0.02F, pitch / 2);
        const float reach = obstacle.radius + room;
        const auto [left, right] = std::minmax(obstacle.from.x, obstacle.to.x);
        const auto [low, high] = std::minmax(obstacle.from.y, obstacle.to.y);
        for (int y = std::max(cell(low - reach), 0); y <= std::min(cell(high + reach), side - 1); ++y) {
            for (int x = std::max(cell(left - reach), 0); x <= std::min(cell(right + reach), side - 1); ++x) {
                if (clearance(obstacle, point(x, y)).distance < room) closed[y * side + x] = true;
            }
        }
    }
    std::vector<Vec2> reached;
    const auto visit = [&](int x, int y) {
        if (x < 0 || y < 0 || x >= side || y >= side || closed[y * side + x]) return;
        closed[y * side + x] = true;
        reached.push_back(point(x, y));
    };
    visit(cell(start.x), cell(start.y));
    for (std::size_t next = 0; next < reached.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows.
        const int x = cell(reached[next].x);
        const int y = cell(reached[next].y);
        visit(x + 1, y);
        visit(x - 1, y);
        visit(x, y + 1);
        visit(x, y - 1);
    }
    return reached;
}

}  // namespace ploy::test
