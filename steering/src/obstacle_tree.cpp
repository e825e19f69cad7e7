#include "ploy/steering/path_finder.hpp"

#include <algorithm>
#include <array>
#include <glm/common.hpp>
#include <numeric>
#include <utility>

#include "segment.hpp"

namespace ploy::steering {

void ObstacleTree::assign(Obstacles<2> obstacles) {
    obstacles_.clear();
    for (const Obstacle<2>& each : obstacles) {
        obstacles_.push_back({resized<3>(each.from), resized<3>(each.to), each.radius, each.upright});
    }
    build();
}

void ObstacleTree::assign(Obstacles<3> obstacles) {
    obstacles_.assign(obstacles.begin(), obstacles.end());
    build();
}

void ObstacleTree::build() {
    order_.resize(obstacles_.size());
    std::iota(order_.begin(), order_.end(), 0U);
    nodes_.clear();
    nodes_.reserve(2 * obstacles_.size());
    if (!order_.empty()) build(order_);
}

void ObstacleTree::build(std::span<std::uint32_t> indices) {
    const auto middle_of = [&](std::uint32_t index) {
        return Vec2(obstacles_[index].from + obstacles_[index].to) / 2.0F;
    };
    const Vec2 first = middle_of(indices.front());
    Node node{first, first, 0, indices.front()};
    Vec2 lowest = first;
    Vec2 highest = first;
    for (const std::uint32_t index : indices) {
        const Obstacle<3>& obstacle = obstacles_[index];
        node.low = glm::min(node.low, Vec2(glm::min(obstacle.from, obstacle.to)) - obstacle.radius);
        node.high = glm::max(node.high, Vec2(glm::max(obstacle.from, obstacle.to)) + obstacle.radius);
        lowest = glm::min(lowest, middle_of(index));
        highest = glm::max(highest, middle_of(index));
    }
    const std::size_t number = nodes_.size();
    nodes_.push_back(node);
    if (indices.size() > 1) {
        const int axis = highest.x - lowest.x < highest.y - lowest.y ? 1 : 0;
        const std::size_t half = indices.size() / 2;
        // A total order, so that every standard library gives the same halves.
        std::ranges::nth_element(indices, indices.begin() + static_cast<std::ptrdiff_t>(half), {},
                                 [&](std::uint32_t index) { return std::pair(middle_of(index)[axis], index); });
        build(indices.first(half));
        build(indices.subspan(half));
    }
    nodes_[number].after = static_cast<std::uint32_t>(nodes_.size());
}

float ObstacleTree::extent() const {
    if (nodes_.empty()) return 0;
    const Node& root = nodes_.front();
    return std::max({-root.low.x, -root.low.y, root.high.x, root.high.y});
}

ObstacleTree::Sweep::Sweep(Vec2 start, Vec2 end, float radius)
    : from(start), room(radius * 1.001F + thinnest + 2 * (resolution_at(start) + resolution_at(end))) {
    // Finite, since 0 times infinity is undefined.
    constexpr float parallel = 1e18F;
    for (int i = 0; i < 2; ++i)
        per_step[i] = std::abs(end[i] - start[i]) > 1 / parallel ? 1 / (end[i] - start[i]) : parallel;
}

bool ObstacleTree::Sweep::meets(const Node& node) const {
    const Vec2 one = (node.low - from - room) * per_step;
    const Vec2 other = (node.high - from + room) * per_step;
    const Vec2 enters = glm::min(one, other);
    const Vec2 leaves = glm::max(one, other);
    return std::max({enters.x, enters.y, 0.0F}) <= std::min({leaves.x, leaves.y, share});
}

bool ObstacleTree::is_clear(Vec3 from, Vec3 to, float radius) const {
    bool clear = true;
    each_along(from, to, radius, [&](std::uint32_t index) {
        clear = obstacle_entry(obstacles_[index], from, to, radius) > 1;
        return clear ? 1.0F : -1.0F;
    });
    return clear;
}

bool ObstacleTree::keep_out(Body<3>& body, Vec3 previous) const {
    constexpr std::size_t room = 16;
    std::array<std::uint32_t, room> indices;
    std::size_t count = 0;
    // A second radius covers being pushed from one obstacle into the next.
    const float range = 2 * body.radius + distance(previous, body.position) + thinnest + 4 * resolution_at(previous);
    each_near(previous, range, [&](std::uint32_t index) { indices[count++ % room] = index; });
    if (count == 0) return false;
    if (count > room) return steering::keep_out<3>(body, previous, obstacles_);
    std::array<Obstacle<3>, room> nearby;
    for (std::size_t i = 0; i < count; ++i) nearby[i] = obstacles_[indices[i]];
    return steering::keep_out<3>(body, previous, std::span(nearby).first(count));
}

}  // namespace ploy::steering
