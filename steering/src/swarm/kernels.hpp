// What the solvers hand to the inner loops. Those are written once, in kernels/, and compiled for each VectorPath.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>

#include "ploy/steering/crowd.hpp"
#include "ploy/steering/detail/motions.hpp"
#include "ploy/steering/flock.hpp"
#include "swarm/cell_order.hpp"
#include "swarm/near_walls.hpp"

#if (defined(__GNUC__) && defined(__x86_64__)) || (defined(_M_X64) && !defined(__clang__) && !defined(_M_ARM64EC))
// Before Highway 1.0.4, the portable path on x86 has no vectors.
#define PLOY_HAS_SSSE3
#ifndef PLOY_NO_AVX2
#define PLOY_HAS_AVX2
#endif
#endif

namespace ploy::steering::detail {

/// One array for each axis, in cell order, each with lane_count spare elements at its end.
template <int D>
using Axes = std::array<const float*, D>;

/// A rule's neighbourhood, in a form that needs no square root.
struct RuleZone {
    float radius_squared;
    float cosine_squared;  ///< With the cosine's sign.
    float weight;
};

template <int D>
struct FlockJob {
    const CellOrder* order;
    Axes<D> positions;
    Axes<D> headings;  ///< Of length 1, or 0 at rest.
    RuleZone separation;
    RuleZone alignment;
    RuleZone cohesion;
    float close_squared;
    float reach_squared;
    Vec<D>* accelerations;
    FlockForces<D>* forces;  ///< May be null.
};

/// What an agent needs to know of a neighbour, laid out to be read as two groups of four.
struct alignas(32) CrowdBody {
    std::array<float, 4> motion;  ///< Position and velocity.
    std::array<float, 4> shape;   ///< Radius, priority and intended velocity.
};

struct CrowdJob {
    const CellOrder* order;
    Axes<2> positions;
    Axes<2> preferred;
    const float* max_speeds;
    const CrowdBody* bodies;
    const ObstacleTree* walls;  ///< May be null.
    std::uint32_t max_neighbours;
    float reach;
    float largest_radius;
    float dt;
    float horizon;
    float wall_horizon;
    Vec2* velocities;
};

/// Agents aim to stay this many times their summed radii apart, which leaves room to slide past each other.
inline constexpr float comfort_factor = 1.06F;

/// Handles the batches from `begin` to `end`, and writes only their members' results.
template <class Job>
using Kernel = void (*)(const Job& job, std::size_t begin, std::size_t end);

/// Of the BrakingCurve by which a body turns.
struct Turning {
    float braking;
    float finish;
    float knee;
    float correction;
};

struct MotionKernels {
    void (*wander)(std::span<Motion>, std::span<const Stroll>, float gain);
    void (*cruise)(std::span<Motion>, std::span<const Cruise>, float dt);
    void (*complete)(std::span<Motion>, std::span<const Turning>, float gain, float dt);
    void (*integrate)(std::span<Motion>, float dt);
};

struct Kernels {
    std::pair<Kernel<FlockJob<2>>, Kernel<FlockJob<3>>> flock;
    Kernel<CrowdJob> crowd;
    /// For 2 dimensions, and for 3.
    std::array<MotionKernels, 2> motion;
};

const Kernels& kernels_for(VectorPath path);

namespace portable {
extern const Kernels kernels;
}
namespace ssse3 {
extern const Kernels kernels;
}
namespace avx2 {
extern const Kernels kernels;
}

}  // namespace ploy::steering::detail
