// The kernels in standard C++. The loops are simple enough for compilers to turn into SSE2 or NEON.
#include <algorithm>
#include <bit>
#include <cmath>

#include "swarm/kernels.hpp"

namespace ploy::steering::detail::portable {
namespace {

struct Floats {
    std::array<float, lane_count> lanes;
};
struct Ints {
    std::array<std::int32_t, lane_count> lanes;
};
/// All bits set in each chosen lane.
struct Mask {
    std::array<std::int32_t, lane_count> lanes;
};

// A macro rather than a lambda, which would make unoptimised builds several times slower.
#define PLOY_EACH_LANE(Type, value)                                           \
    Type result;                                                              \
    for (std::uint32_t i = 0; i < lane_count; ++i) result.lanes[i] = (value); \
    return result

inline Floats splat(float a) { PLOY_EACH_LANE(Floats, a); }
inline Ints splat(std::int32_t a) { PLOY_EACH_LANE(Ints, a); }
inline Floats load(const float* from) { PLOY_EACH_LANE(Floats, from[i]); }
inline Ints load(const std::int32_t* from) { PLOY_EACH_LANE(Ints, from[i]); }
inline void store(Floats a, float* to) { std::ranges::copy(a.lanes, to); }
inline void store(Ints a, std::int32_t* to) { std::ranges::copy(a.lanes, to); }
inline Ints bits_of(Floats a) { PLOY_EACH_LANE(Ints, std::bit_cast<std::int32_t>(a.lanes[i])); }
inline Floats from_bits(Ints a) { PLOY_EACH_LANE(Floats, std::bit_cast<float>(a.lanes[i])); }

inline Floats operator+(Floats a, Floats b) { PLOY_EACH_LANE(Floats, a.lanes[i] + b.lanes[i]); }
inline Floats operator-(Floats a, Floats b) { PLOY_EACH_LANE(Floats, a.lanes[i] - b.lanes[i]); }
inline Floats operator*(Floats a, Floats b) { PLOY_EACH_LANE(Floats, a.lanes[i] * b.lanes[i]); }
inline Floats operator/(Floats a, Floats b) { PLOY_EACH_LANE(Floats, a.lanes[i] / b.lanes[i]); }
inline Floats sqrt(Floats a) { PLOY_EACH_LANE(Floats, std::sqrt(a.lanes[i])); }
// Of two zeros, or with a NaN, these return the second, as the x86 instructions do.
inline Floats min(Floats a, Floats b) { PLOY_EACH_LANE(Floats, a.lanes[i] < b.lanes[i] ? a.lanes[i] : b.lanes[i]); }
inline Floats max(Floats a, Floats b) { PLOY_EACH_LANE(Floats, a.lanes[i] > b.lanes[i] ? a.lanes[i] : b.lanes[i]); }

inline Ints operator&(Ints a, Ints b) { PLOY_EACH_LANE(Ints, a.lanes[i] & b.lanes[i]); }
inline Ints operator|(Ints a, Ints b) { PLOY_EACH_LANE(Ints, a.lanes[i] | b.lanes[i]); }
inline Ints count_if(Mask a, Ints count) { PLOY_EACH_LANE(Ints, count.lanes[i] - a.lanes[i]); }
inline Floats to_floats(Ints a) { PLOY_EACH_LANE(Floats, static_cast<float>(a.lanes[i])); }

inline Mask operator<(Floats a, Floats b) { PLOY_EACH_LANE(Mask, a.lanes[i] < b.lanes[i] ? -1 : 0); }
inline Mask operator<(Ints a, Ints b) { PLOY_EACH_LANE(Mask, a.lanes[i] < b.lanes[i] ? -1 : 0); }
inline Mask operator==(Ints a, Ints b) { PLOY_EACH_LANE(Mask, a.lanes[i] == b.lanes[i] ? -1 : 0); }
inline Mask operator&(Mask a, Mask b) { PLOY_EACH_LANE(Mask, a.lanes[i] & b.lanes[i]); }
inline Mask operator|(Mask a, Mask b) { PLOY_EACH_LANE(Mask, a.lanes[i] | b.lanes[i]); }
inline Mask but_not(Mask a, Mask b) { PLOY_EACH_LANE(Mask, a.lanes[i] & ~b.lanes[i]); }
inline Floats only(Mask chosen, Floats a) { return from_bits(bits_of(a) & Ints{chosen.lanes}); }
inline Floats select(Mask chosen, Floats a, Floats b) {
    return from_bits(bits_of(only(chosen, a)) | Ints{but_not({bits_of(b).lanes}, chosen).lanes});
}

#undef PLOY_EACH_LANE

inline std::uint32_t lane_bits(Mask a) {
    std::uint32_t bits = 0;
    for (std::uint32_t i = 0; i < lane_count; ++i) bits |= static_cast<std::uint32_t>(a.lanes[i]) & (1U << i);
    return bits;
}

inline Floats lowest(Floats a) { return splat(std::ranges::min(a.lanes)); }
inline Floats highest(Floats a) { return splat(std::ranges::max(a.lanes)); }

inline std::uint32_t count_bits(std::uint32_t bits) { return static_cast<std::uint32_t>(std::popcount(bits)); }

/// Writes `first` plus the number of each set bit, and says how many. It may write lane_count values in all.
inline std::uint32_t append_lanes(std::uint32_t bits, std::uint32_t first, std::uint32_t* to) {
    std::uint32_t count = 0;
    for (std::uint32_t i = 0; i < lane_count; ++i) {
        to[count] = first + i;
        count += (bits >> i) & 1;
    }
    return count;
}

/// Turns four consecutive floats for each lane into four vectors.
inline std::array<Floats, 4> transpose(const std::array<const float*, lane_count>& from) {
    std::array<Floats, 4> result;
    for (std::size_t field = 0; field < 4; ++field) {
        for (std::uint32_t i = 0; i < lane_count; ++i) result[field].lanes[i] = from[i][field];
    }
    return result;
}

#include "swarm/kernels/all.inl"

}  // namespace

const Kernels kernels{flock_batches<2>, flock_batches<3>, crowd_batches};

}  // namespace ploy::steering::detail::portable
