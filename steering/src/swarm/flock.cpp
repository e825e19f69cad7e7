#include "ploy/steering/flock.hpp"

#include "remainder.hpp"
#include "swarm/input.hpp"
#include "swarm/prepare.hpp"

namespace ploy::steering {
namespace {

// Unlike truncate(), it takes no square root of a vector that is short enough.
template <int D>
Vec<D> no_longer_than(Vec<D> vector, float limit) {
    return dot(vector, vector) > limit * limit ? truncate(vector, limit) : vector;
}

template <int D>
void move_boid(Boid<D>& boid, Vec<D>& remainder, Vec<D> acceleration, const FlockRules& rules, float dt) {
    const auto velocity = boid.velocity + no_longer_than(acceleration, rules.max_acceleration) * dt;
    boid.velocity = detail::confine(no_longer_than(velocity, rules.max_speed), detail::max_quantity);
    advance(boid.position, remainder, boid.velocity * dt);
    boid.position = detail::confine(boid.position, detail::max_coordinate);
}

}  // namespace

template <int D>
Status Flock<D>::set_rules(const FlockRules& rules) {
    const Status status = detail::check(rules).status();
    if (status) rules_ = rules;
    return status;
}

template <int D>
StatusOr<BoidHandle> Flock<D>::add(const Boid<D>& boid) {
    if (const auto checked = detail::check(boid); !checked.passed()) return {{}, checked.status()};
    boids_.push_back(boid);
    steering_.emplace_back(0.0F);
    remainders_.emplace_back(0.0F);
    return {handles_.append(), {}};
}

template <int D>
Status Flock<D>::remove(BoidHandle handle) {
    return detail::remove_member(handles_, handle, boids_, steering_, remainders_);
}

template <int D>
Status Flock<D>::teleport(BoidHandle handle, Vec<D> position) {
    return detail::change_member(handles_, handle, detail::Check().point("position", position),
                                 [&](std::size_t place) { boids_[place].position = position; });
}

template <int D>
Status Flock<D>::set_velocity(BoidHandle handle, Vec<D> velocity) {
    return detail::change_member(handles_, handle, detail::Check().vector("velocity", velocity),
                                 [&](std::size_t place) { boids_[place].velocity = velocity; });
}

template <int D>
Status Flock<D>::set_steering(BoidHandle handle, Vec<D> acceleration) {
    return detail::change_member(handles_, handle, detail::Check().vector("acceleration", acceleration),
                                 [&](std::size_t place) { steering_[place] = acceleration; });
}

template <int D>
StatusOr<Boid<D>> Flock<D>::get(BoidHandle handle) const {
    return detail::read_member(handles_, handle, boids_);
}

template <int D>
BoidHandle Flock<D>::handle_at(std::size_t place) const {
    return handles_.at(place);
}

template <int D>
Status Flock<D>::step(float dt, const ParallelFor& parallel_for, std::span<FlockForces<D>> forces) {
    if (const auto checked = detail::Check().range("dt", dt); !checked.passed()) return checked.status();
    std::vector<Vec<D>>& flocking = accelerations_.get();
    flocking.resize(boids_.size());
    const Status status = solver_.accelerations(rules_, boids_, flocking, parallel_for, forces);
    if (!status || dt == 0) return status;
    detail::for_chunks(parallel_for, boids_.size(), detail::members_per_chunk, [&](std::size_t begin, std::size_t end) {
        const FlockRules rules = rules_;
        for (std::size_t i = begin; i < end; ++i) {
            move_boid(boids_[i], remainders_[i], flocking[i] + steering_[i], rules, dt);
        }
    });
    return {};
}

template class Flock<2>;
template class Flock<3>;

}  // namespace ploy::steering
