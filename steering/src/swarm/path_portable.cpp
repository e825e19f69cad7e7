// The kernels for the instructions that every processor of the build's target has, such as NEON or WebAssembly's SIMD.
#include "swarm/kernels.hpp"

// NEON on 32 bits only estimates quotients and roots.
#if defined(__arm__) || defined(_M_ARM) || defined(PLOY_NO_GENERIC_VECTORS)
#define HWY_BASELINE_TARGETS HWY_SCALAR
#endif
#define PLOY_PATH portable
#include "swarm/kernels/path.inl"
