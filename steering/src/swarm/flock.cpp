#include "ploy/steering/flock.hpp"

#include <algorithm>
#include <cmath>

#include "remainder.hpp"
#include "swarm/input.hpp"
#include "swarm/kernels.hpp"
#include "swarm/prepare.hpp"

namespace ploy::steering {

struct detail::FlockMemory {
    CellOrder order;
    std::array<std::vector<float>, 3> positions;
    std::array<std::vector<float>, 3> headings;
};

namespace {

constexpr std::size_t flock_batches_per_chunk = 32;

detail::RuleZone zone_of(const FlockRule& rule, float close_radius) {
    const float radius = std::max(rule.radius, close_radius);
    // All round includes dead astern, which rounding may put just past -1.
    const float cosine_squared = rule.cosine == -1 ? -2 : rule.cosine * std::abs(rule.cosine);
    return {radius * radius, cosine_squared, rule.weight};
}

template <int D>
void copy_boids_in_order(std::span<const Boid<D>> boids, detail::FlockMemory& memory, std::size_t begin,
                         std::size_t end) {
    const auto indices = memory.order.indices();
    for (std::size_t at = begin; at < end; ++at) {
        const Boid<D>& boid = boids[indices[at]];
        for (int axis = 0; axis < D; ++axis) {
            memory.positions[axis][at] = boid.position[axis];
            memory.headings[axis][at] = boid.velocity[axis];
        }
    }
    // A loop of its own, so that it is vectorised.
    for (std::size_t at = begin; at < end; ++at) {
        float speed_squared = 1e-30F;
        for (int axis = 0; axis < D; ++axis) speed_squared += memory.headings[axis][at] * memory.headings[axis][at];
        const float scale = 1 / std::sqrt(speed_squared);
        for (int axis = 0; axis < D; ++axis) memory.headings[axis][at] *= scale;
    }
}

// Unlike truncate(), it takes no square root of a vector that is short enough.
template <int D>
Vec<D> no_longer_than(Vec<D> vector, float limit) {
    return dot(vector, vector) > limit * limit ? truncate(vector, limit) : vector;
}

template <int D>
void move_boid(Boid<D>& boid, detail::BoidExtras<D>& extras, Vec<D> flocking, const FlockRules& rules, float dt) {
    const auto velocity = boid.velocity + no_longer_than(flocking + extras.steering, rules.max_acceleration) * dt;
    boid.velocity = detail::confine(no_longer_than(velocity, rules.max_speed), detail::max_quantity);
    advance(boid.position, extras.remainder, boid.velocity * dt);
    boid.position = detail::confine(boid.position, detail::max_coordinate);
}

}  // namespace

Status validate(const FlockRules& rules) {
    return detail::Check()
        .range("separation.radius", rules.separation.radius)
        .range("separation.cosine", rules.separation.cosine, -1, 1)
        .range("separation.weight", rules.separation.weight, -detail::max_quantity)
        .range("alignment.radius", rules.alignment.radius)
        .range("alignment.cosine", rules.alignment.cosine, -1, 1)
        .range("alignment.weight", rules.alignment.weight, -detail::max_quantity)
        .range("cohesion.radius", rules.cohesion.radius)
        .range("cohesion.cosine", rules.cohesion.cosine, -1, 1)
        .range("cohesion.weight", rules.cohesion.weight, -detail::max_quantity)
        .range("close_radius", rules.close_radius)
        .range("max_speed", rules.max_speed)
        .range("max_acceleration", rules.max_acceleration)
        .status();
}

template <int D>
Status validate(const Boid<D>& boid) {
    return detail::check(boid).status();
}

template <int D>
Status FlockSolver<D>::accelerations(const FlockRules& rules, std::span<const Boid<D>> boids, std::span<Vec<D>> out,
                                     const ParallelFor& parallel_for, std::span<FlockForces<D>> forces) {
    if (const Status status = validate(rules); !status) return status;
    if (out.size() != boids.size()) return {StatusCode::wrong_size, "out", {}};
    if (!forces.empty() && forces.size() != boids.size()) return {StatusCode::wrong_size, "forces", {}};

    const float reach = std::max({rules.separation.radius, rules.alignment.radius, rules.cohesion.radius,
                                  rules.close_radius, detail::min_length});
    detail::FlockMemory& memory = memory_.get();
    if (const Status status = detail::sort_members(boids, reach, memory.order, parallel_for); !status) return status;

    detail::FlockJob<D> job{.order = &memory.order,
                            .separation = zone_of(rules.separation, rules.close_radius),
                            .alignment = zone_of(rules.alignment, rules.close_radius),
                            .cohesion = zone_of(rules.cohesion, rules.close_radius),
                            .close_squared = rules.close_radius * rules.close_radius,
                            .reach_squared = reach * reach,
                            .accelerations = out.data(),
                            .forces = forces.empty() ? nullptr : forces.data()};
    for (int axis = 0; axis < D; ++axis) {
        job.positions[axis] = detail::resize_for_lanes(memory.positions[axis], boids.size());
        job.headings[axis] = detail::resize_for_lanes(memory.headings[axis], boids.size());
    }
    detail::for_chunks(parallel_for, boids.size(), detail::members_per_chunk,
                       [&](std::size_t begin, std::size_t end) { copy_boids_in_order(boids, memory, begin, end); });

    const auto kernel = std::get<D - 2>(detail::kernels_for(path_).flock);
    detail::for_chunks(parallel_for, memory.order.batches().size(), flock_batches_per_chunk,
                       [&](std::size_t begin, std::size_t end) { kernel(job, begin, end); });
    return {};
}

template <int D>
Status Flock<D>::set_velocity(BoidHandle handle, Vec<D> velocity) {
    return this->with_place(handle, detail::Check().vector("velocity", velocity).status(),
                            [&](std::uint32_t place) { this->members_[place].velocity = velocity; });
}

template <int D>
Status Flock<D>::set_steering(BoidHandle handle, Vec<D> acceleration) {
    return this->with_place(handle, detail::Check().vector("acceleration", acceleration).status(),
                            [&](std::uint32_t place) { this->hidden_[place].steering = acceleration; });
}

template <int D>
Status Flock<D>::step(float dt, const ParallelFor& parallel_for, std::span<FlockForces<D>> forces) {
    if (const auto checked = detail::Check().range("dt", dt); !checked.passed()) return checked.status();
    std::vector<Boid<D>>& boids = this->members_;
    std::vector<Vec<D>>& flocking = accelerations_.get();
    flocking.resize(boids.size());
    const Status status = solver_.accelerations(this->rules_, boids, flocking, parallel_for, forces);
    if (!status || dt == 0) return status;
    detail::for_chunks(parallel_for, boids.size(), detail::members_per_chunk, [&](std::size_t begin, std::size_t end) {
        const FlockRules rules = this->rules_;
        for (std::size_t i = begin; i < end; ++i) {
            move_boid(boids[i], this->hidden_[i], flocking[i], rules, dt);
        }
    });
    return {};
}

template Status validate(const Boid<2>&);
template Status validate(const Boid<3>&);
template class FlockSolver<2>;
template class FlockSolver<3>;
template class Flock<2>;
template class Flock<3>;

}  // namespace ploy::steering
