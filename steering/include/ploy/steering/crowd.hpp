// Optimal reciprocal collision avoidance (ORCA) for discs on a plane.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "ploy/steering/obstacle.hpp"
#include "ploy/steering/swarm.hpp"

namespace ploy::steering {

struct CrowdRules {
    static constexpr int most_neighbours = 32;

    /// Units between centres; 0 to 1e6. Agents that could touch within one step are always in range.
    float neighbour_distance = 5;
    /// How many of the nearest each agent heeds; 1 to most_neighbours. Under about 8, a packed crowd may overlap.
    int max_neighbours = 10;
    /// Seconds for which a chosen velocity should stay clear of other agents. Longer gives way earlier.
    float horizon = 5;
    /// The same for walls. Longer brakes earlier, and makes doorways slower.
    float wall_horizon = 0.25F;

    bool operator==(const CrowdRules&) const = default;
};

struct CrowdAgent {
    Vec2 position{0};            ///< Each coordinate within ±1e15.
    Vec2 velocity{0};            ///< Over the last step.
    Vec2 preferred_velocity{0};  ///< What it would do if it were alone.
    float radius = 0.5F;         ///< Units; 1e-4 to 1e6.
    float max_speed = 2;         ///< Units/s; 0 to 1e6. With 0 it is a pillar, which all others go round.
    /// Equals share the work of avoiding each other. An agent ignores those of lower priority, who do all of it.
    int priority = 0;

    bool operator==(const CrowdAgent&) const = default;
};

/// Whether every number is within its limits.
[[nodiscard]] Status validate(const CrowdRules& rules);
[[nodiscard]] Status validate(const CrowdAgent& agent);

class ObstacleTree;

namespace detail {
struct CrowdMemory;

struct CrowdExtras {
    Vec2 remainder{0};  ///< As `Body::remainder`.
};
}  // namespace detail

/// Avoidance for agents that the caller stores and moves. It remembers only the walls.
class CrowdSolver {
public:
    CrowdSolver() = default;
    /// A path that is not available falls back to the portable one.
    explicit CrowdSolver(VectorPath path) : path_(path) {}

    /// Replaces all walls. Copies of a solver share one index of them.
    Status set_walls(Obstacles<2> walls);

    /// Writes to `out` a velocity for each agent, near its preferred one, that is safe to hold for `dt` seconds.
    /// It allocates only when there are more agents than ever before.
    [[nodiscard]] Status safe_velocities(const CrowdRules& rules, std::span<const CrowdAgent> agents, float dt,
                                         std::span<Vec2> out, const ParallelFor& parallel_for = {});

private:
    VectorPath path_ = fastest_vector_path();
    std::shared_ptr<const ObstacleTree> walls_;
    detail::Scratch<detail::CrowdMemory> memory_;
};

using CrowdHandle = SwarmHandle<struct CrowdTag>;

/// Agents that are stored and moved for you. A copy is a snapshot.
class Crowd : public Swarm<CrowdRules, CrowdAgent, detail::CrowdExtras, CrowdHandle> {
public:
    Crowd() = default;
    explicit Crowd(VectorPath path) : solver_(path) {}

    Status set_walls(Obstacles<2> walls) { return solver_.set_walls(walls); }
    Status set_preferred_velocity(CrowdHandle handle, Vec2 velocity);
    /// Replaces everything about an agent, such as its radius or priority.
    Status set(CrowdHandle handle, const CrowdAgent& agent);

    /// Every agent, packed for drawing.
    [[nodiscard]] std::span<const CrowdAgent> agents() const { return members_; }

    /// All agents choose a safe velocity, then all move by `dt` seconds.
    Status step(float dt, const ParallelFor& parallel_for = {});

private:
    CrowdSolver solver_;
    detail::Scratch<std::vector<Vec2>> velocities_;
};

}  // namespace ploy::steering
