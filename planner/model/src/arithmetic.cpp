// What determinism, and the guards against NaN, need of the compiler.
#include <limits>

static_assert(std::numeric_limits<float>::is_iec559 && std::numeric_limits<double>::is_iec559,
              "Ploy needs IEEE 754 arithmetic");

#if defined(__FAST_MATH__) || defined(_M_FP_FAST) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__)
#error "Ploy's own sources cannot be compiled with fast maths, which removes its tests for NaN and infinity"
#endif

#ifdef _M_FP_CONTRACT
#error "Ploy's own sources cannot be compiled with /fp:contract: fused multiply-adds differ between processors"
#endif
