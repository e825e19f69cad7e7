#pragma once

#include <cstdint>

#include "ploy/steering/vector.hpp"

namespace ploy::steering {

/// Seeded random numbers (SplitMix64), the same on every platform. A copy carries on from the same place.
class Random {
public:
    /// Streams of one seed are unrelated, so each agent can have its own.
    explicit Random(std::uint64_t seed = 0, std::uint64_t stream = 0);

    std::uint64_t next();
    /// From 0 up to but not including `count`, or 0 if that is 0.
    std::uint32_t below(std::uint32_t count);
    /// From 0 up to but not including 1.
    float uniform();
    float uniform(float low, float high);
    /// Bell-shaped, with mean 0 and deviation 1.
    float normal();
    /// Uniform within the unit disc or ball.
    template <int D>
    Vec<D> in_ball();
    /// Uniform on the unit circle or sphere.
    template <int D>
    Vec<D> direction();

    /// All that the generator remembers, for a hash of the world.
    [[nodiscard]] std::uint64_t state() const { return state_; }
    bool operator==(const Random&) const = default;

private:
    std::uint64_t state_;
};

}  // namespace ploy::steering
