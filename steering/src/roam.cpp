#include "ploy/steering/roam.hpp"

#include "control.hpp"
#include "instantiate.hpp"

namespace ploy::steering {
namespace {

/// The best of a few random points, by how little the body must turn, and whether it is worth the trip.
template <int D>
Vec<D> next_waypoint(const Body<D>& body, const Ring<D>& ring, Random& random) {
    constexpr int tries = 3;
    Vec<D> best = ring.centre;
    float best_merit = -2;
    for (int i = 0; i < tries; ++i) {
        const Vec<D> way = random.direction<D>();
        const Vec<D> point = ring.centre + way * random.uniform(ring.inner, ring.outer);
        const Vec<D> trip = point - body.position;
        const float merit = length(trip) < ring.outer / 2 ? -1.5F : dot(direction(trip), course(body));
        if (merit > best_merit) {
            best_merit = merit;
            best = point;
        }
    }
    return best;
}

template <int D>
Vec<D> turned_left(Vec<D> v, float angle) {
    return resized<D>(Vec3(rotated(Vec2(v), angle), v[D - 1]));
}

}  // namespace

template <int D>
Steering<D> roam(const Mover<D>& self, const Ring<D>& ring, RoamState<D>& state, Random& random, float speed) {
    const float pace = std::min(speed, self.limits.max_speed);
    // Inside its turning circle, a body would go round the waypoint and never reach it.
    const float turning_circle = pace * pace / std::max(self.limits.max_acceleration, tiny);
    const float reached = std::min(self.body.radius + turning_circle, ring.outer / 3);
    state.patience -= self.dt;
    if (state.patience <= 0 || distance(self.body.position, state.waypoint) < reached) {
        state.waypoint = next_waypoint(self.body, ring, random);
        state.patience = 1 + 2 * distance(self.body.position, state.waypoint) / std::max(pace, 0.01F);
    }
    self.notes.circle("inner", ring.centre, ring.inner);
    self.notes.circle("outer", ring.centre, ring.outer);
    self.notes.point("waypoint", state.waypoint);
    // Turning the course, rather than reversing along it, makes the body come about in an arc.
    const Vec<D> ahead = course(self.body);
    const Spin<D> turn = truncate(rotation_between(ahead, direction(state.waypoint - self.body.position, ahead)), 1.0F);
    return match_velocity(self, rotated(ahead, turn * 0.4F) * pace);
}

namespace detail {

template <int D>
Mover<D> without_swing(const Mover<D>& self, const WeaveState& state) {
    Mover<D> steady = self;
    steady.body.velocity = turned_left(self.body.velocity, -state.angle);
    return steady;
}

template <int D>
Steering<D> with_swing(const Mover<D>& self, const Mover<D>& steady, const Steering<D>& steering, WeaveState& state,
                       const WeaveSettings& settings) {
    if (!(self.dt > 0)) return steering;
    const float speed = length(self.body.velocity);
    const float wavelength = std::max(settings.wavelength, 0.01F);
    state.phase += speed * self.dt / wavelength;
    state.phase -= std::floor(state.phase);
    // The swing takes at most two thirds of the acceleration, and narrows at speeds where it would need more.
    const float fastest = 2 * self.limits.max_acceleration / std::max(3 * speed, tiny);
    const float widest = std::min(settings.angle, fastest * wavelength / std::max(2 * pi * speed, tiny));
    state.angle += truncate(widest * sin(2 * pi * state.phase) - state.angle, fastest * self.dt);
    const Vec<D> next = turned_left(steady.body.velocity + steering.linear * self.dt, state.angle);
    return {push(self, (next - self.body.velocity) / self.dt).linear, steering.angular};
}

PLOY_IN_2D_AND_3D(without_swing);
PLOY_IN_2D_AND_3D(with_swing);

}  // namespace detail

PLOY_IN_2D_AND_3D(roam);

}  // namespace ploy::steering
