#pragma once

#include <algorithm>
#include <limits>

#include "ploy/steering/body.hpp"

namespace ploy::steering {

/// The acceleration for each unit of error in velocity, which shrinks the error alike at any tick rate.
template <int D>
float gain(const Mover<D>& self) {
    if (!(self.dt > 0)) return 0;
    return (self.response > 0 ? eased_share(1 / self.response, self.dt) : 1) / self.dt;
}

/// The speeds from which a gap can be closed without overshooting: steady braking, then an exponential finish.
class BrakingCurve {
public:
    /// For `acceleration`, which keeps a body on the curve: the stronger its brakes, the quicker the finish.
    template <int D>
    [[nodiscard]] static BrakingCurve brisk(const Mover<D>& self, float max_rate, float max_acceleration) {
        // Neighbours are mostly of one kind, and working this out takes longer than the rest of a behaviour.
        constinit thread_local Brisk last;
        if (last.max_acceleration != max_acceleration || last.dt != self.dt || last.response != self.response) {
            const float finish =
                std::max(std::sqrt(braking_share * std::min(max_acceleration, largest_acceleration) / last_stretch),
                         slowest_finish);
            Mover<D> sharper = self;
            sharper.response *= slowest_finish / finish;
            // A finish within one tick is as quick as any can be.
            last = {max_acceleration, self.dt, self.response, finish * self.dt > 1 ? 1 / self.dt : finish,
                    gain(sharper)};
        }
        return {max_rate, max_acceleration, last.finish, last.correction, self.dt};
    }

    /// For a speed that a body takes up with the lag of `gain`.
    template <int D>
    [[nodiscard]] static BrakingCurve gentle(const Mover<D>& self) {
        const float finish = self.dt > 1.0F / 32 ? 0.25F / self.dt : slowest_finish;
        return {self.limits.max_speed, self.limits.max_acceleration, finish, gain(self), 0};
    }

    [[nodiscard]] float braking() const { return braking_; }
    [[nodiscard]] float finish() const { return finish_; }
    [[nodiscard]] float correction() const { return correction_; }
    /// The gap at which the finish begins.
    [[nodiscard]] float knee() const { return braking_ / (finish_ * finish_); }

    [[nodiscard]] float speed(float gap) const {
        const float knee = this->knee();
        if (gap < knee) return std::min(max_rate_, finish_ * gap);
        // A body moves by the speed that it has after braking, which is half a tick's braking under its mean.
        const float half_tick = braking_ * dt_ / 2;
        const float at_knee = finish_ * knee + half_tick;
        const float squared = at_knee * at_knee + 2 * braking_ * (gap - knee);
        // Most are far from braking, and then need not wait for a root.
        if (squared > 2 * (max_rate_ + half_tick) * (max_rate_ + half_tick)) return max_rate_;
        return std::min(max_rate_, std::sqrt(squared) - half_tick);
    }

    template <class T>
    [[nodiscard]] T rate(T gap) const {
        constexpr float close_enough = 1e-4F;
        const float size = length(gap);
        return size > close_enough ? gap * (speed(size) / size) : T(0.0F);
    }

    /// Tracks the curve: its own change since the last tick, plus a correction for having been off it.
    template <class T>
    [[nodiscard]] T acceleration(T gap, T current) const {
        if (!(dt_ > 0)) return T(0.0F);
        const T before = rate(gap + current * dt_);
        return (rate(gap) - before) / dt_ + (before - current) * correction_;
    }

private:
    struct Brisk {
        float max_acceleration = std::numeric_limits<float>::quiet_NaN();
        float dt = 0;
        float response = 0;
        float finish = 0;
        float correction = 0;
    };

    /// The share of the acceleration that is used to brake. The rest is kept for corrections.
    static constexpr float braking_share = 0.8F;
    /// An acceleration without limit counts as this, whose square is finite.
    static constexpr float largest_acceleration = 1e15F;
    /// Per second.
    static constexpr float slowest_finish = 8;
    /// The gap, in units or radians, at which a brisk finish begins.
    static constexpr float last_stretch = 0.1F;

    BrakingCurve(float max_rate, float max_acceleration, float finish, float correction, float dt)
        : max_rate_(max_rate),
          braking_(braking_share * std::min(max_acceleration, largest_acceleration)),
          finish_(finish),
          correction_(correction),
          dt_(dt) {}

    float max_rate_;
    float braking_;
    float finish_;  ///< Per second.
    float correction_;
    float dt_;
};

/// A linear acceleration as a behaviour's output, within the limit.
template <int D>
Steering<D> push(const Mover<D>& self, Vec<D> acceleration) {
    return {.linear = truncate(acceleration, self.limits.max_acceleration)};
}

/// The way a body is going, or facing if it is at rest.
template <int D>
Vec<D> course(const Body<D>& body) {
    return length_squared(body.velocity) > 1e-6F ? direction(body.velocity) : body.forward;
}

}  // namespace ploy::steering
