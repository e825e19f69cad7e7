#include "ploy/steering/motion.hpp"

#include "control.hpp"
#include "instantiate.hpp"
#include "ploy/steering/detail/motions.hpp"
#include "remainder.hpp"

namespace ploy::steering {

template <int D>
Steering<D> match_velocity(const Mover<D>& self, Vec<D> velocity) {
    const Vec<D> desired = truncate(velocity, self.limits.max_speed);
    self.notes.arrow("desired velocity", self.body.position, desired);
    return push(self, (desired - self.body.velocity) * gain(self));
}

template <int D>
Steering<D> stop(const Mover<D>& self) {
    return push(self, -self.body.velocity * gain(self)) + align(self, Vec<D>(0.0F));
}

template <int D>
Steering<D> seek(const Mover<D>& self, Vec<D> target) {
    self.notes.point("target", target);
    return match_velocity(self, direction(target - self.body.position) * self.limits.max_speed);
}

template <int D>
Steering<D> flee(const Mover<D>& self, Vec<D> threat, float range) {
    const Vec<D> away = self.body.position - threat;
    self.notes.point("threat", threat);
    if (range < std::numeric_limits<float>::max()) self.notes.circle("range", threat, range);
    if (length(away) > range) return {};
    return match_velocity(self, direction(away, course(self.body)) * self.limits.max_speed);
}

template <int D>
Steering<D> arrive(const Mover<D>& self, Vec<D> target, Vec<D> target_velocity) {
    const BrakingCurve curve = BrakingCurve::brisk(self, self.limits.max_speed, self.limits.max_acceleration);
    const Vec<D> gap = target - self.body.position - valid_remainder(self.body.position, self.body.remainder);
    if (self.notes) {
        self.notes.point("target", target);
        self.notes.arrow("desired velocity", self.body.position,
                         truncate(target_velocity + curve.rate(gap), self.limits.max_speed));
    }
    return push(self, curve.acceleration(gap, self.body.velocity - target_velocity));
}

template <int D>
float intercept_time(Vec<D> from, float speed, const Body<D>& target, float horizon) {
    // The first t with |gap + velocity t| = speed t, in the form that stays exact when the speeds are equal.
    const Vec<D> gap = target.position - from;
    const float gap_squared = length_squared(gap);
    if (gap_squared == 0) return 0;
    const float opening = dot(gap, target.velocity);
    const float discriminant = opening * opening + (speed * speed - length_squared(target.velocity)) * gap_squared;
    const float closing = discriminant < 0 ? 0 : std::sqrt(discriminant) - opening;
    return closing > 0 ? std::min(gap_squared / closing, horizon) : horizon;
}

template <int D>
Steering<D> pursue(const Mover<D>& self, const Body<D>& quarry, float horizon) {
    const float time = intercept_time(self.body.position, self.limits.max_speed, quarry, horizon);
    const Vec<D> meeting = quarry.position + quarry.velocity * time;
    self.notes.line("prediction", quarry.position, meeting);
    return seek(self, meeting);
}

template <int D>
Steering<D> evade(const Mover<D>& self, const Body<D>& hunter, float horizon, float range) {
    const float gap = distance(self.body.position, hunter.position);
    if (gap > range) return {};
    // Looking further than half way would put the hunter beyond the body, which would then run at it.
    const float time = std::min(horizon, 0.5F * gap / std::max(length(hunter.velocity), tiny));
    const Vec<D> expected = hunter.position + hunter.velocity * time;
    self.notes.line("prediction", hunter.position, expected);
    return flee(self, expected);
}

template <int D>
Steering<D> align(const Mover<D>& self, Vec<D> facing) {
    const Vec<D> wanted = direction(facing);
    const BrakingCurve curve =
        BrakingCurve::brisk(self, self.limits.max_turn_rate, self.limits.max_angular_acceleration);
    Spin<D> turn = -self.body.spin * gain(self);
    if (wanted != Vec<D>(0.0F)) {
        self.notes.line("desired facing", self.body.position, self.body.position + wanted * (2 * self.body.radius));
        turn = curve.acceleration(rotation_between(self.body.forward, wanted), self.body.spin);
    }
    return {.angular = truncate(turn, self.limits.max_angular_acceleration)};
}

template <int D>
Steering<D> face(const Mover<D>& self, Vec<D> target) {
    self.notes.point("target", target);
    return align(self, target - self.body.position);
}

template <int D>
Steering<D> look_where_going(const Mover<D>& self) {
    const bool moving = length(self.body.velocity) > 0.02F * self.limits.max_speed;
    return align(self, moving ? self.body.velocity : Vec<D>(0.0F));
}

template <int D>
Steering<D> wander(const Mover<D>& self, WanderState<D>& state, Random& random, const WanderSettings& settings) {
    detail::Drift(self.dt)(state.turn, random, settings.turn_rate, settings.persistence);
    const Vec<D> cruise = course(self.body) * std::min(settings.speed, self.limits.max_speed);
    const Vec<D> bend = swept(self.body.velocity, state.turn);
    self.notes.arrow("bend", self.body.position, bend);
    return push(self, match_velocity(self, cruise).linear + bend);
}

PLOY_IN_2D_AND_3D(match_velocity);
PLOY_IN_2D_AND_3D(stop);
PLOY_IN_2D_AND_3D(seek);
PLOY_IN_2D_AND_3D(flee);
PLOY_IN_2D_AND_3D(arrive);
PLOY_IN_2D_AND_3D(intercept_time);
PLOY_IN_2D_AND_3D(pursue);
PLOY_IN_2D_AND_3D(evade);
PLOY_IN_2D_AND_3D(align);
PLOY_IN_2D_AND_3D(face);
PLOY_IN_2D_AND_3D(look_where_going);
PLOY_IN_2D_AND_3D(wander);

}  // namespace ploy::steering
