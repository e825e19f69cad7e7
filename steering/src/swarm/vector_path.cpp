#include <algorithm>
#include <array>

#include "swarm/kernels.hpp"

#if defined(PLOY_HAS_AVX2) && !defined(__GNUC__)
#include <immintrin.h>
#include <intrin.h>
#endif

namespace ploy::steering {
namespace {

bool runs_avx2() {
#if !defined(PLOY_HAS_AVX2)
    return false;
#elif defined(__GNUC__)
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("popcnt");
#else
    std::array<int, 4> registers{};
    __cpuid(registers.data(), 0);
    if (registers[0] < 7) return false;
    __cpuid(registers.data(), 1);
    const bool system_saves_vectors = (registers[2] & (1 << 27)) != 0 && (_xgetbv(0) & 6) == 6;
    __cpuidex(registers.data(), 7, 0);
    return system_saves_vectors && (registers[1] & (1 << 5)) != 0;
#endif
}

}  // namespace

std::span<const VectorPath> available_vector_paths() {
    static constexpr std::array all{VectorPath::portable, VectorPath::avx2};
    static const std::size_t count = runs_avx2() ? 2 : 1;
    return std::span(all).first(count);
}

VectorPath fastest_vector_path() { return available_vector_paths().back(); }

const detail::Kernels& detail::kernels_for([[maybe_unused]] VectorPath path) {
#ifdef PLOY_HAS_AVX2
    if (path == VectorPath::avx2 && fastest_vector_path() == VectorPath::avx2) return avx2::kernels;
#endif
    return portable::kernels;
}

}  // namespace ploy::steering
