#include "ploy/steering/detail/motions.hpp"

#include "control.hpp"
#include "swarm/kernels.hpp"

namespace ploy::steering::detail {

// The kernels read and write a body as four groups of four floats.
static_assert(sizeof(Body<3>) == 16 * sizeof(float) && offsetof(Body<3>, remainder) == 13 * sizeof(float));

Motions::Motions(int dimensions, float dt, VectorPath path)
    : kernels_(&kernels_for(path).motion[dimensions == 2 ? 0 : 1]), dt_(dt), gain_(gain(Mover<3>{.dt = dt})) {}

void Motions::wander(std::span<Motion> motions, std::span<const Stroll> strolls) const {
    kernels_->wander(motions, strolls, gain_);
}

void Motions::cruise(std::span<Motion> motions, std::span<const Cruise> cruises) const {
    kernels_->cruise(motions, cruises, dt_);
}

void Motions::complete(std::span<Motion> motions) const {
    std::array<Turning, 4 * lane_count> turnings;
    // Neighbours are mostly of one kind, and a curve takes longer than the rest of a turn.
    float acceleration = -1;
    Turning turning{};
    for (std::size_t first = 0; first < motions.size(); first += turnings.size()) {
        const std::span<Motion> some = motions.subspan(first, std::min(turnings.size(), motions.size() - first));
        for (std::size_t i = 0; i < some.size(); ++i) {
            if (const float own = some[i].limits.max_angular_acceleration; std::exchange(acceleration, own) != own) {
                const BrakingCurve curve = BrakingCurve::brisk(Mover<3>{.dt = dt_}, 0, own);
                turning = {curve.braking(), curve.finish(), curve.knee(), curve.correction()};
            }
            turnings[i] = turning;
        }
        kernels_->complete(some, std::span(turnings).first(some.size()), gain_, dt_);
    }
}

void Motions::integrate(std::span<Motion> motions) const { kernels_->integrate(motions, dt_); }

}  // namespace ploy::steering::detail
