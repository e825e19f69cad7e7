#pragma once

#include <cstdint>
#include <limits>

#include "ploy/steering/body.hpp"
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

// Behaviours that need only a point, a direction or one other body. Those that move give no turn,
// and those that turn give no movement, so one of each can be added.

/// As a speed: as fast as the body can go.
inline constexpr float full_speed = (std::numeric_limits<float>::max)();

template <int D>
[[nodiscard]] Steering<D> match_velocity(const Mover<D>& self, Vec<D> velocity);
/// Brings both movement and turning to rest.
template <int D>
[[nodiscard]] Steering<D> stop(const Mover<D>& self);

/// Heads for `target` at full speed, and so passes through it.
template <int D>
[[nodiscard]] Steering<D> seek(const Mover<D>& self, Vec<D> target);
/// Runs from `threat`. Further away than `range`, it asks for nothing.
template <int D>
[[nodiscard]] Steering<D> flee(const Mover<D>& self, Vec<D> threat, float range = (std::numeric_limits<float>::max)());
/// Comes to rest on `target` without overshooting; the braking distance follows from the limits.
/// Given the target's velocity, it ends up travelling with it.
template <int D>
[[nodiscard]] Steering<D> arrive(const Mover<D>& self, Vec<D> target, Vec<D> target_velocity = Vec<D>(0.0F));

/// Seconds until something leaving `from` at `speed` can meet `target`, and at most `horizon`.
template <int D>
[[nodiscard]] float intercept_time(Vec<D> from, float speed, const Body<D>& target, float horizon);
/// Seeks the place where it can meet `quarry`, looking at most `horizon` seconds ahead.
template <int D>
[[nodiscard]] Steering<D> pursue(const Mover<D>& self, const Body<D>& quarry, float horizon = 2);
/// Flees the place where `hunter` is about to be.
template <int D>
[[nodiscard]] Steering<D> evade(const Mover<D>& self, const Body<D>& hunter, float horizon = 1,
                                float range = (std::numeric_limits<float>::max)());

/// Turns to look along `facing`, without overshooting. Given no direction, it stops turning.
template <int D>
[[nodiscard]] Steering<D> align(const Mover<D>& self, Vec<D> facing);
template <int D>
[[nodiscard]] Steering<D> face(const Mover<D>& self, Vec<D> target);
/// Faces along the velocity. A body that has all but stopped keeps its facing.
template <int D>
[[nodiscard]] Steering<D> look_where_going(const Mover<D>& self);

struct WanderSettings {
    float speed = full_speed;  ///< Units/s.
    float turn_rate = 1.2F;    ///< The typical rate of turn, in radians/s.
    float persistence = 0.8F;  ///< Seconds for which a bend tends to last.
};

/// What `wander` remembers between ticks.
template <int D>
struct WanderState {
    Spin<D> turn{0.0F};
    bool operator==(const WanderState&) const = default;
};

/// Strolls in smooth random curves.
template <int D>
[[nodiscard]] Steering<D> wander(const Mover<D>& self, WanderState<D>& state, Random& random,
                                 const WanderSettings& settings = {});

}  // namespace ploy::steering
