// Compiles the kernels for one VectorPath, in the namespace PLOY_PATH.
//
// Each lane is one boid or agent, and does only exactly rounded operations in a fixed order, so all paths agree.
// Highway switches the instruction set on by a pragma, after the headers. A compiler flag would apply it to their
// inline functions too, and the linker could then hand those copies to callers on a processor without it.
// Lambdas and default member initialisers are avoided: some compilers do not apply the pragma to them.
#include <algorithm>
#include <bit>
#include <cmath>

#define HWY_COMPILE_ONLY_STATIC
// Vectors of no fixed size cannot be members.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_RVV)
#define HWY_DISABLE_PCLMUL_AES
#define HWY_DISABLE_BMI2_FMA
#define HWY_DISABLE_F16C
// Its assertions would need its compiled library.
#define HWY_IS_DEBUG_BUILD 0
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace ploy::steering::detail::PLOY_PATH {
namespace {

// clang-format off
#include "swarm/kernels/lanes.inl"
#include "swarm/kernels/vectors.inl"
#include "swarm/kernels/sweep.inl"
#include "swarm/kernels/flock.inl"
#include "swarm/kernels/nearest.inl"
#include "swarm/kernels/half_planes.inl"
#include "swarm/kernels/crowd.inl"
#include "swarm/kernels/angles.inl"
#include "swarm/kernels/motion.inl"
// clang-format on

}  // namespace

constinit const Kernels kernels{{&flock_batches<2>, &flock_batches<3>},
                                crowd_batches,
                                {{{wander_lanes<2>, cruise_lanes<2>, complete_lanes<2>, integrate_lanes<2>},
                                  {wander_lanes<3>, cruise_lanes<3>, complete_lanes<3>, integrate_lanes<3>}}}};

}  // namespace ploy::steering::detail::PLOY_PATH
HWY_AFTER_NAMESPACE();
