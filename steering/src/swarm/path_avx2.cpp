#include "swarm/kernels.hpp"

#ifdef PLOY_HAS_AVX2
#define HWY_BASELINE_TARGETS (HWY_AVX2 | HWY_SCALAR)
#define PLOY_PATH avx2
#include "swarm/kernels/path.inl"
#endif
