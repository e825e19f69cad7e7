#include <algorithm>
#include <cmath>

#include "ploy/steering/flock.hpp"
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

}  // namespace

template <int D>
Status FlockSolver<D>::accelerations(const FlockRules& rules, std::span<const Boid<D>> boids, std::span<Vec<D>> out,
                                     const ParallelFor& parallel_for, std::span<FlockForces<D>> forces) {
    if (const auto checked = detail::check(rules); !checked.passed()) return checked.status();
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

    const detail::Kernels& kernels = detail::kernels_for(path_);
    detail::for_chunks(parallel_for, memory.order.batches().size(), flock_batches_per_chunk,
                       [&](std::size_t begin, std::size_t end) {
                           if constexpr (D == 2) {
                               kernels.flock_2d(job, begin, end);
                           } else {
                               kernels.flock_3d(job, begin, end);
                           }
                       });
    return {};
}

template class FlockSolver<2>;
template class FlockSolver<3>;

}  // namespace ploy::steering
