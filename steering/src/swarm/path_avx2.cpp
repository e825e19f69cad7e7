// The kernels for AVX2; path_portable.cpp defines what each operation means.
//
// The instruction set is switched on by a pragma, after the headers. A compiler flag would apply it to their inline
// functions too, and the linker could then hand those copies to callers on a processor without it.
#include "swarm/kernels.hpp"

#ifdef PLOY_HAS_AVX2

#include <immintrin.h>
#include <algorithm>
#include <bit>
#include <cmath>

#if defined(__clang__)
#pragma clang attribute push(__attribute__((target("avx2,popcnt"))), apply_to = function)
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC target("avx2,popcnt")
#endif

namespace ploy::steering::detail::avx2 {
namespace {

struct Floats {
    __m256 lanes;
};
struct Ints {
    __m256i lanes;
};
struct Mask {
    __m256 lanes;
};

inline Floats splat(float a) { return {_mm256_set1_ps(a)}; }
inline Ints splat(std::int32_t a) { return {_mm256_set1_epi32(a)}; }
inline Floats load(const float* from) { return {_mm256_loadu_ps(from)}; }
inline Ints load(const std::int32_t* from) { return {_mm256_loadu_si256(reinterpret_cast<const __m256i*>(from))}; }
inline void store(Floats a, float* to) { _mm256_storeu_ps(to, a.lanes); }
inline void store(Ints a, std::int32_t* to) { _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), a.lanes); }
inline Ints bits_of(Floats a) { return {_mm256_castps_si256(a.lanes)}; }
inline Floats from_bits(Ints a) { return {_mm256_castsi256_ps(a.lanes)}; }

inline Floats operator+(Floats a, Floats b) { return {_mm256_add_ps(a.lanes, b.lanes)}; }
inline Floats operator-(Floats a, Floats b) { return {_mm256_sub_ps(a.lanes, b.lanes)}; }
inline Floats operator*(Floats a, Floats b) { return {_mm256_mul_ps(a.lanes, b.lanes)}; }
inline Floats operator/(Floats a, Floats b) { return {_mm256_div_ps(a.lanes, b.lanes)}; }
inline Floats sqrt(Floats a) { return {_mm256_sqrt_ps(a.lanes)}; }
inline Floats min(Floats a, Floats b) { return {_mm256_min_ps(a.lanes, b.lanes)}; }
inline Floats max(Floats a, Floats b) { return {_mm256_max_ps(a.lanes, b.lanes)}; }

inline Ints operator&(Ints a, Ints b) { return {_mm256_and_si256(a.lanes, b.lanes)}; }
inline Ints operator|(Ints a, Ints b) { return {_mm256_or_si256(a.lanes, b.lanes)}; }
inline Ints count_if(Mask a, Ints count) { return {_mm256_sub_epi32(count.lanes, _mm256_castps_si256(a.lanes))}; }
inline Floats to_floats(Ints a) { return {_mm256_cvtepi32_ps(a.lanes)}; }

inline Mask operator<(Floats a, Floats b) { return {_mm256_cmp_ps(a.lanes, b.lanes, _CMP_LT_OQ)}; }
inline Mask operator<(Ints a, Ints b) { return {_mm256_castsi256_ps(_mm256_cmpgt_epi32(b.lanes, a.lanes))}; }
inline Mask operator==(Ints a, Ints b) { return {_mm256_castsi256_ps(_mm256_cmpeq_epi32(a.lanes, b.lanes))}; }
inline Mask operator&(Mask a, Mask b) { return {_mm256_and_ps(a.lanes, b.lanes)}; }
inline Mask operator|(Mask a, Mask b) { return {_mm256_or_ps(a.lanes, b.lanes)}; }
inline Mask but_not(Mask a, Mask b) { return {_mm256_andnot_ps(b.lanes, a.lanes)}; }
inline Floats only(Mask chosen, Floats a) { return {_mm256_and_ps(chosen.lanes, a.lanes)}; }
inline Floats select(Mask chosen, Floats a, Floats b) { return {_mm256_blendv_ps(b.lanes, a.lanes, chosen.lanes)}; }

inline std::uint32_t lane_bits(Mask a) { return static_cast<std::uint32_t>(_mm256_movemask_ps(a.lanes)); }

inline Floats lowest(Floats a) {
    a = min(a, {_mm256_permute2f128_ps(a.lanes, a.lanes, 1)});
    a = min(a, {_mm256_permute_ps(a.lanes, 0x4E)});
    return min(a, {_mm256_permute_ps(a.lanes, 0xB1)});
}

inline std::uint32_t count_bits(std::uint32_t bits) { return static_cast<std::uint32_t>(_mm_popcnt_u32(bits)); }

/// For each byte, the numbers of its set bits, one to a byte.
constexpr std::array<std::uint64_t, 256> list_set_bits() {
    std::array<std::uint64_t, 256> lists{};
    for (std::uint32_t bits = 0; bits < lists.size(); ++bits) {
        for (std::uint32_t bit = lane_count; bit-- > 0;) {
            if (((bits >> bit) & 1) != 0) lists[bits] = (lists[bits] << 8) | bit;
        }
    }
    return lists;
}
constexpr auto set_bits = list_set_bits();

inline std::uint32_t append_lanes(std::uint32_t bits, std::uint32_t first, std::uint32_t* to) {
    const __m256i numbers = _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(static_cast<long long>(set_bits[bits])));
    const __m256i firsts = _mm256_set1_epi32(static_cast<std::int32_t>(first));
    _mm256_storeu_si256(reinterpret_cast<__m256i*>(to), _mm256_add_epi32(numbers, firsts));
    return count_bits(bits);
}

inline __m256 load_halves(const float* low, const float* high) {
    return _mm256_insertf128_ps(_mm256_castps128_ps256(_mm_loadu_ps(low)), _mm_loadu_ps(high), 1);
}

// Shuffles rather than gather instructions, which are slow on many processors.
inline std::array<Floats, 4> transpose(const std::array<const float*, lane_count>& from) {
    const __m256 a = load_halves(from[0], from[4]);
    const __m256 b = load_halves(from[1], from[5]);
    const __m256 c = load_halves(from[2], from[6]);
    const __m256 d = load_halves(from[3], from[7]);
    const __m256 ab_low = _mm256_unpacklo_ps(a, b);
    const __m256 ab_high = _mm256_unpackhi_ps(a, b);
    const __m256 cd_low = _mm256_unpacklo_ps(c, d);
    const __m256 cd_high = _mm256_unpackhi_ps(c, d);
    return {Floats{_mm256_shuffle_ps(ab_low, cd_low, 0x44)}, Floats{_mm256_shuffle_ps(ab_low, cd_low, 0xEE)},
            Floats{_mm256_shuffle_ps(ab_high, cd_high, 0x44)}, Floats{_mm256_shuffle_ps(ab_high, cd_high, 0xEE)}};
}

#include "swarm/kernels/all.inl"

}  // namespace

constinit const Kernels kernels{{&flock_batches<2>, &flock_batches<3>}, crowd_batches};

}  // namespace ploy::steering::detail::avx2

#if defined(__clang__)
#pragma clang attribute pop
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif

#endif
