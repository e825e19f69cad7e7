#pragma once

#include <algorithm>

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
    // A fifth of the acceleration is kept back for corrections.
    BrakingCurve(float max_rate, float max_acceleration, float dt)
        : max_rate_(max_rate), braking_(0.8F * max_acceleration), finish_(dt > 1.0F / 32 ? 0.25F / dt : 8.0F) {}

    [[nodiscard]] float speed(float gap) const {
        const float knee = braking_ / (finish_ * finish_);
        return std::min(max_rate_, gap < knee ? finish_ * gap : std::sqrt(braking_ * (2 * gap - knee)));
    }

    template <class T>
    [[nodiscard]] T rate(T gap) const {
        constexpr float close_enough = 1e-4F;
        const float size = length(gap);
        return size > close_enough ? gap * (speed(size) / size) : T(0.0F);
    }

    /// Tracks the curve: its own change over the coming tick, plus a correction for being off it.
    template <class T>
    [[nodiscard]] T acceleration(T gap, T current, float correction, float dt) const {
        if (!(dt > 0)) return T(0.0F);
        const T wanted = rate(gap);
        return (rate(gap - current * dt) - wanted) / dt + (wanted - current) * correction;
    }

private:
    float max_rate_;
    float braking_;
    float finish_;  ///< Per second.
};

template <int D>
BrakingCurve braking_curve(const Mover<D>& self) {
    return {self.limits.max_speed, self.limits.max_acceleration, self.dt};
}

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
