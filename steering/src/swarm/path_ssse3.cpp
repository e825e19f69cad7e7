#include "swarm/kernels.hpp"

#ifdef PLOY_HAS_SSSE3
#define HWY_BASELINE_TARGETS (HWY_SSSE3 | HWY_SCALAR)
#define PLOY_PATH ssse3
#include "swarm/kernels/path.inl"
#endif
