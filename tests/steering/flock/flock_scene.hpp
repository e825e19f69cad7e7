#pragma once

#include <cmath>
#include <vector>

#include "ploy/steering/flock.hpp"
#include "ploy/steering/motion.hpp"

namespace ploy::steering::scenes {

inline constexpr float flock_dt = 1.0F / 60;
inline constexpr int flock_steps = 20;

/// The radius of the ball in which each of `count` boids has about 20 others within 9.
template <int D>
float flock_radius(std::size_t count) {
    return 9 * std::pow(static_cast<float>(count) / 20, 1.0F / D);
}

template <int D>
std::vector<Boid<D>> scattered_boids(std::size_t count, std::uint64_t seed = 1) {
    Random random(seed);
    std::vector<Boid<D>> boids(count);
    for (Boid<D>& boid : boids) boid = {random.in_ball<D>() * flock_radius<D>(count), random.direction<D>() * 2.7F};
    return boids;
}

template <int D>
Flock<D> flock_of(const std::vector<Boid<D>>& boids, VectorPath path = fastest_vector_path()) {
    Flock<D> flock(path);
    for (const Boid<D>& boid : boids) (void)flock.add(boid);
    return flock;
}

}  // namespace ploy::steering::scenes
