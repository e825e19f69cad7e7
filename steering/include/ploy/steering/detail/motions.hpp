#pragma once

#include <span>

#include "ploy/steering/body.hpp"
#include "ploy/steering/motion.hpp"
#include "ploy/steering/swarm.hpp"

// Steering and moving many bodies at once, on the vector path. A body's result does not depend on the others in the
// call. It is that of the function for one body, but for the last few bits.
namespace ploy::steering::detail {

/// One body in such a call.
struct Motion {
    Body<3>* body;
    Limits limits;
    /// Each is asked for if its flag is 1, and not if that is 0.
    Vec3 linear;
    float has_linear;
    Vec3 angular;
    float has_angular;
};

/// As `WanderState::turn`, once it has been moved on, and `WanderSettings::speed`.
struct Stroll {
    Vec3 turn;
    float speed;
};

/// Moves a wanderer's rate of turn on by one tick. That is an Ornstein-Uhlenbeck process, stepped exactly, so its
/// spread is the same at any tick rate.
class Drift {
public:
    explicit Drift(float dt) : dt_(dt) {}

    void operator()(float& turn, Random& random, float turn_rate, float persistence) {
        if (persistence != persistence_) set(persistence);
        turn = turn * kept_ + random.normal() * (turn_rate * fresh_);
    }
    void operator()(Vec3& turn, Random& random, float turn_rate, float persistence) {
        if (persistence != persistence_) set(persistence);
        // Only two of the three axes bend the path.
        const Vec3 noise = Vec3{random.normal(), random.normal(), random.normal()} * std::sqrt(0.5F);
        turn = turn * kept_ + noise * (turn_rate * fresh_);
    }

private:
    void set(float persistence) {
        persistence_ = persistence;
        kept_ = 1 - eased_share(1 / (std::max)(persistence, tiny), dt_);
        fresh_ = std::sqrt(1 - kept_ * kept_);
    }

    float dt_;
    float persistence_ = std::numeric_limits<float>::quiet_NaN();
    float kept_ = 0;
    float fresh_ = 0;
};

struct Cruise {
    Vec3 push;
    /// The part of the push along the course that is to be ignored.
    float surge;
    float speed;
    /// How fast it returns to that speed, per second.
    float pace;
};

class Motions {
public:
    /// In 2 dimensions, all but a position's z stays on the plane. `dt` is finite and above 0.
    Motions(int dimensions, float dt, VectorPath path = fastest_vector_path());

    /// Asks for what `steering::wander` would.
    void wander(std::span<Motion> motions, std::span<const Stroll> strolls) const;
    /// Asks for the push and a return to cruising speed. A sideways push only turns the body: applied as it is, it
    /// would also speed it up, and the more so the longer the tick.
    void cruise(std::span<Motion> motions, std::span<const Cruise> cruises) const;
    /// Fills in what nothing has asked for. A body that is steered looks where it is going, and another one stops.
    void complete(std::span<Motion> motions) const;
    /// As `steering::integrate`.
    void integrate(std::span<Motion> motions) const;

private:
    const struct MotionKernels* kernels_;
    float dt_;
    float gain_;
};

}  // namespace ploy::steering::detail
