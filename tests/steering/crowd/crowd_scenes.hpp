#pragma once

#include <algorithm>
#include <cmath>
#include <numbers>
#include <vector>

#include "ploy/steering/crowd.hpp"
#include "ploy/steering/motion.hpp"
#include "ploy/steering/neighbours.hpp"

namespace ploy::steering::scenes {

/// Agents of one size who each walk straight at a goal.
struct Walk {
    std::vector<Vec2> starts;
    std::vector<Vec2> goals;
    CrowdRules rules;
    float radius = 0.5F;
    float speed = 1.5F;
    float max_speed = 2;
    float dt = 0.25F;

    [[nodiscard]] Vec2 preferred(std::size_t agent, Vec2 position) const {
        return truncate((goals[agent] - position) / dt, speed);
    }

    [[nodiscard]] bool all_arrived(std::span<const Vec2> positions) const {
        return std::ranges::equal(positions, goals, [this](Vec2 a, Vec2 b) { return distance(a, b) <= radius; });
    }

    /// 1 - distance / summed radii for the closest pair, or 0.
    [[nodiscard]] float overlap(std::span<const Vec2> positions) const {
        NeighbourGrid<2> grid;
        if (!grid.build(positions, 4 * radius)) return 1;
        float deepest = 0;
        std::array<FoundPoint, 2> itself_and_nearest;
        for (const Vec2 position : positions) {
            const auto found = grid.nearest(position, itself_and_nearest, 2 * radius);
            if (found.size() == 2) deepest = std::max(deepest, 1 - std::sqrt(found[1].distance_squared) / (2 * radius));
        }
        return deepest;
    }
};

/// Everyone crosses a circle, on which they start about 5 apart.
inline Walk circle(std::size_t count) {
    Walk walk{.rules = {.neighbour_distance = 15, .horizon = 10}, .radius = 1.5F, .speed = 1};
    for (std::size_t i = 0; i < count; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(i) / static_cast<float>(count);
        walk.starts.push_back(from_heading<2>(angle) * (0.8F * static_cast<float>(count)));
        walk.goals.push_back(-walk.starts.back());
    }
    return walk;
}

/// Everyone on a jittered lattice goes to another's place.
inline Walk square(std::size_t count, std::uint64_t seed = 1) {
    Walk walk;
    Random random(seed);
    const auto side = static_cast<std::size_t>(std::ceil(std::sqrt(count)));
    for (std::size_t i = 0; i < count; ++i) {
        const Vec2 jitter{random.uniform(-0.25F, 0.25F), random.uniform(-0.25F, 0.25F)};
        walk.starts.push_back(Vec2(i % side, i / side) * 2.5F + jitter);
    }
    walk.goals = walk.starts;
    for (auto left = static_cast<std::uint32_t>(count); left > 1; --left) {
        std::swap(walk.goals[left - 1], walk.goals[random.below(left)]);
    }
    return walk;
}

/// Ploy's side of a Walk. Peers offer the same two functions.
class Walkers {
public:
    explicit Walkers(const Walk& walk, VectorPath path = fastest_vector_path()) : crowd(path), walk_(&walk) {
        crowd.set_rules(walk.rules);
        for (const Vec2 start : walk.starts) {
            handles.push_back(*crowd.add({.position = start, .radius = walk.radius, .max_speed = walk.max_speed}));
        }
    }

    void step(const ParallelFor& parallel_for = {}) {
        for (std::size_t i = 0; i < handles.size(); ++i) {
            crowd.set_preferred_velocity(handles[i], walk_->preferred(i, position(i)));
        }
        crowd.step(walk_->dt, parallel_for);
    }

    [[nodiscard]] Vec2 position(std::size_t agent) const { return crowd.agents()[agent].position; }

    Crowd crowd;
    std::vector<CrowdHandle> handles;

private:
    const Walk* walk_;
};

struct Outcome {
    int steps = 0;  ///< Until all had arrived, or the limit.
    float deepest_overlap = 0;
};

template <class Side>
Outcome walk_to_goals(const Walk& walk, Side& side, int most_steps) {
    Outcome outcome;
    std::vector<Vec2> positions = walk.starts;
    for (; outcome.steps < most_steps && !walk.all_arrived(positions); ++outcome.steps) {
        side.step();
        for (std::size_t i = 0; i < positions.size(); ++i) positions[i] = side.position(i);
        outcome.deepest_overlap = std::max(outcome.deepest_overlap, walk.overlap(positions));
    }
    return outcome;
}

}  // namespace ploy::steering::scenes
