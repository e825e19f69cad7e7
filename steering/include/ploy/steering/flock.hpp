#pragma once

#include <span>
#include <vector>

#include "ploy/steering/swarm.hpp"
#include "ploy/steering/vector.hpp"

namespace ploy::steering {

/// Which neighbours one rule of flocking heeds, and how hard it steers.
struct FlockRule {
    float radius = 0;   ///< Units; 0 to 1e6.
    float cosine = -1;  ///< Of the widest angle from the heading that is in view: -1 all round, 0 the front half.
    float weight = 0;   ///< The rule's greatest acceleration, in units/s²; -1e6 to 1e6.

    bool operator==(const FlockRule&) const = default;
};

struct FlockRules {
    FlockRule separation{5, -0.707F, 12};  ///< Away from neighbours, the nearer the more.
    FlockRule alignment{7.5F, 0.7F, 8};    ///< Sideways, in proportion to the turn toward their mean heading.
    FlockRule cohesion{9, -0.15F, 8};      ///< Toward their mean position.
    float close_radius = 1.5F;             ///< A neighbour nearer than this counts for every rule, in view or not.
    float max_speed = 9;                   ///< Units/s; only Flock::step uses it.
    float max_acceleration = 27;           ///< Units/s²; only Flock::step uses it.

    bool operator==(const FlockRules&) const = default;
};

/// A boid faces along its velocity. At rest it sees all round.
template <int D>
struct Boid {
    Vec<D> position{0};  ///< Each coordinate within ±1e15.
    Vec<D> velocity{0};  ///< Each component within ±1e6.

    bool operator==(const Boid&) const = default;
};

/// The weighted contributions that add up to a boid's flocking acceleration.
template <int D>
struct FlockForces {
    Vec<D> separation{0};
    Vec<D> alignment{0};
    Vec<D> cohesion{0};

    bool operator==(const FlockForces&) const = default;
};

/// Whether every number is within its limits.
[[nodiscard]] Status validate(const FlockRules& rules);
template <int D>
[[nodiscard]] Status validate(const Boid<D>& boid);

namespace detail {
struct FlockMemory;

template <int D>
struct BoidExtras {
    Vec<D> steering{0};
    Vec<D> remainder{0};  ///< As `Body::remainder`.
};
}  // namespace detail

/// Flocking for boids that the caller stores and moves. It remembers nothing between calls.
template <int D>
class FlockSolver {
public:
    FlockSolver() = default;
    /// A path that is not available falls back to the portable one.
    explicit FlockSolver(VectorPath path) : path_(path) {}

    /// Writes each boid's acceleration, not yet limited, to `out`; and its contributions to `forces`, unless that
    /// is empty. It allocates only when there are more boids than ever before.
    [[nodiscard]] Status accelerations(const FlockRules& rules, std::span<const Boid<D>> boids, std::span<Vec<D>> out,
                                       const ParallelFor& parallel_for = {}, std::span<FlockForces<D>> forces = {});

private:
    VectorPath path_ = fastest_vector_path();
    detail::Scratch<detail::FlockMemory> memory_;
};

using BoidHandle = SwarmHandle<struct BoidTag>;

/// Boids that are stored and moved for you. A copy is a snapshot.
template <int D>
class Flock : public Swarm<FlockRules, Boid<D>, detail::BoidExtras<D>, BoidHandle> {
public:
    Flock() = default;
    explicit Flock(VectorPath path) : solver_(path) {}

    Status set_velocity(BoidHandle handle, Vec<D> velocity);
    /// An acceleration of the game's own, such as fleeing, that every step adds to flocking until it is set again.
    Status set_steering(BoidHandle handle, Vec<D> acceleration);

    /// Every boid, packed for drawing.
    [[nodiscard]] std::span<const Boid<D>> boids() const { return this->members_; }

    /// All boids sense, then all move by `dt` seconds. Unless `forces` is empty, it receives what steered each boid,
    /// in the order of boids().
    Status step(float dt, const ParallelFor& parallel_for = {}, std::span<FlockForces<D>> forces = {});

private:
    FlockSolver<D> solver_;
    detail::Scratch<std::vector<Vec<D>>> accelerations_;
};

extern template class FlockSolver<2>;
extern template class FlockSolver<3>;
extern template class Flock<2>;
extern template class Flock<3>;

}  // namespace ploy::steering
