// Included once for each VectorPath, inside its namespace and after its Floats, Ints and Mask.
//
// Each lane is one boid or agent, and does only exactly rounded operations in a fixed order, so all paths agree.
// Lambdas and default member initialisers are avoided: some compilers do not apply a target pragma to them.

// clang-format off
#include "swarm/kernels/vectors.inl"
#include "swarm/kernels/sweep.inl"
#include "swarm/kernels/flock.inl"
#include "swarm/kernels/nearest.inl"
#include "swarm/kernels/half_planes.inl"
#include "swarm/kernels/crowd.inl"
// clang-format on
