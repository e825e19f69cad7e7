#include <algorithm>
#include <array>

#include "swarm/kernels.hpp"

#if defined(PLOY_HAS_SSSE3) && !defined(__GNUC__)
#include <immintrin.h>
#include <intrin.h>
#endif

namespace ploy::steering {
namespace {

/// A processor that runs one path runs those before it too.
VectorPath best_of_processor() {
#if !defined(PLOY_HAS_SSSE3)
    return VectorPath::portable;
#elif defined(__GNUC__)
    __builtin_cpu_init();
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt")) return VectorPath::avx2;
    return __builtin_cpu_supports("ssse3") ? VectorPath::ssse3 : VectorPath::portable;
#else
    std::array<int, 4> registers{};
    __cpuid(registers.data(), 0);
    const bool has_more_features = registers[0] >= 7;
    __cpuid(registers.data(), 1);
    if ((registers[2] & (1 << 9)) == 0) return VectorPath::portable;
    const bool system_saves_vectors = (registers[2] & (1 << 27)) != 0 && (_xgetbv(0) & 6) == 6;
    if (!has_more_features || !system_saves_vectors) return VectorPath::ssse3;
    __cpuidex(registers.data(), 7, 0);
    return (registers[1] & (1 << 5)) != 0 ? VectorPath::avx2 : VectorPath::ssse3;
#endif
}

}  // namespace

std::span<const VectorPath> available_vector_paths() {
    static constexpr std::array built{
        VectorPath::portable,
        VectorPath::ssse3,
#ifdef PLOY_HAS_AVX2
        VectorPath::avx2,
#endif
    };
    static const VectorPath best = best_of_processor();
    return {built.begin(), std::ranges::upper_bound(built, best)};
}

VectorPath fastest_vector_path() { return available_vector_paths().back(); }

const detail::Kernels& detail::kernels_for(VectorPath path) {
    if (path > fastest_vector_path()) return portable::kernels;
#ifdef PLOY_HAS_AVX2
    if (path == VectorPath::avx2) return avx2::kernels;
#endif
#ifdef PLOY_HAS_SSSE3
    if (path == VectorPath::ssse3) return ssse3::kernels;
#endif
    return portable::kernels;
}

}  // namespace ploy::steering
