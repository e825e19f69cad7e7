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

float weave(WeaveState& state, float distance_moved, const WeaveSettings& settings) {
    if (settings.wavelength > 0) state.phase += distance_moved / settings.wavelength;
    state.phase -= std::floor(state.phase);
    return settings.angle * sin(2 * pi * state.phase);
}

PLOY_IN_2D_AND_3D(roam);

}  // namespace ploy::steering
