// The kernels for any processor: in standard C++, or in the generic vectors that GCC and Clang map to SSE2 or NEON.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstring>

#include "swarm/kernels.hpp"

namespace ploy::steering::detail::portable {
namespace {

#if defined(__GNUC__) && !defined(PLOY_NO_GENERIC_VECTORS)
using FloatPiece [[gnu::vector_size(16)]] = float;
using IntPiece [[gnu::vector_size(16)]] = std::int32_t;

inline FloatPiece piece_of(float a) { return FloatPiece{a, a, a, a}; }
inline FloatPiece piece_from(IntPiece a) { return __builtin_convertvector(a, FloatPiece); }
inline FloatPiece piece_sqrt(FloatPiece a) {
    return FloatPiece{std::sqrt(a[0]), std::sqrt(a[1]), std::sqrt(a[2]), std::sqrt(a[3])};
}
inline IntPiece piece_mask(IntPiece comparison) { return comparison; }
inline std::int32_t piece_sum(IntPiece a) { return a[0] + a[1] + a[2] + a[3]; }
#else
using FloatPiece = float;
using IntPiece = std::int32_t;

inline FloatPiece piece_of(float a) { return a; }
inline FloatPiece piece_from(IntPiece a) { return static_cast<float>(a); }
inline FloatPiece piece_sqrt(FloatPiece a) { return std::sqrt(a); }
inline IntPiece piece_mask(bool comparison) { return comparison ? -1 : 0; }
inline std::int32_t piece_sum(IntPiece a) { return a; }
#endif

constexpr std::size_t piece_count = lane_count * sizeof(float) / sizeof(FloatPiece);

struct Floats {
    FloatPiece at[piece_count];
};
struct Ints {
    IntPiece at[piece_count];
};
/// All bits set in each chosen lane.
struct Mask {
    IntPiece at[piece_count];
};

template <class Piece, class Lane>
inline Piece load_piece(const Lane* from, std::size_t number) {
    Piece piece;
    std::memcpy(&piece, from + number * (lane_count / piece_count), sizeof piece);
    return piece;
}

#define PLOY_EACH_PIECE(Type, value)                                      \
    Type result;                                                          \
    for (std::size_t i = 0; i < piece_count; ++i) result.at[i] = (value); \
    return result

inline Floats splat(float a) { PLOY_EACH_PIECE(Floats, piece_of(a)); }
inline Ints splat(std::int32_t a) { PLOY_EACH_PIECE(Ints, IntPiece{} + a); }
inline Floats load(const float* from) { PLOY_EACH_PIECE(Floats, load_piece<FloatPiece>(from, i)); }
inline Ints load(const std::int32_t* from) { PLOY_EACH_PIECE(Ints, load_piece<IntPiece>(from, i)); }
inline void store(Floats a, float* to) { std::memcpy(to, &a, sizeof a); }
inline void store(Ints a, std::int32_t* to) { std::memcpy(to, &a, sizeof a); }
inline Ints bits_of(Floats a) { PLOY_EACH_PIECE(Ints, std::bit_cast<IntPiece>(a.at[i])); }
inline Floats from_bits(Ints a) { PLOY_EACH_PIECE(Floats, std::bit_cast<FloatPiece>(a.at[i])); }

inline Floats operator+(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, a.at[i] + b.at[i]); }
inline Floats operator-(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, a.at[i] - b.at[i]); }
inline Floats operator*(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, a.at[i] * b.at[i]); }
inline Floats operator/(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, a.at[i] / b.at[i]); }
inline Floats sqrt(Floats a) { PLOY_EACH_PIECE(Floats, piece_sqrt(a.at[i])); }
// Of two zeros, or with a NaN, these return the second, as the x86 instructions do.
inline Floats min(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, a.at[i] < b.at[i] ? a.at[i] : b.at[i]); }
inline Floats max(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, a.at[i] > b.at[i] ? a.at[i] : b.at[i]); }

inline Ints operator&(Ints a, Ints b) { PLOY_EACH_PIECE(Ints, a.at[i] & b.at[i]); }
inline Ints operator|(Ints a, Ints b) { PLOY_EACH_PIECE(Ints, a.at[i] | b.at[i]); }
inline Ints count_if(Mask a, Ints count) { PLOY_EACH_PIECE(Ints, count.at[i] - a.at[i]); }
inline Floats to_floats(Ints a) { PLOY_EACH_PIECE(Floats, piece_from(a.at[i])); }

inline Mask operator<(Floats a, Floats b) { PLOY_EACH_PIECE(Mask, piece_mask(a.at[i] < b.at[i])); }
inline Mask operator<(Ints a, Ints b) { PLOY_EACH_PIECE(Mask, piece_mask(a.at[i] < b.at[i])); }
inline Mask operator==(Ints a, Ints b) { PLOY_EACH_PIECE(Mask, piece_mask(a.at[i] == b.at[i])); }
inline Mask operator&(Mask a, Mask b) { PLOY_EACH_PIECE(Mask, a.at[i] & b.at[i]); }
inline Mask operator|(Mask a, Mask b) { PLOY_EACH_PIECE(Mask, a.at[i] | b.at[i]); }
inline Mask but_not(Mask a, Mask b) { PLOY_EACH_PIECE(Mask, a.at[i] & ~b.at[i]); }
inline Floats select(Mask chosen, Floats a, Floats b) {
    PLOY_EACH_PIECE(Floats, std::bit_cast<FloatPiece>((chosen.at[i] & std::bit_cast<IntPiece>(a.at[i])) |
                                                      (~chosen.at[i] & std::bit_cast<IntPiece>(b.at[i]))));
}
inline Floats only(Mask chosen, Floats a) { return select(chosen, a, Floats{}); }

#undef PLOY_EACH_PIECE

inline std::uint32_t lane_bits(Mask a) {
    static constexpr std::array<std::int32_t, lane_count> values{1, 2, 4, 8, 16, 32, 64, 128};
    IntPiece bits{};
    for (std::size_t i = 0; i < piece_count; ++i) bits |= a.at[i] & load_piece<IntPiece>(values.data(), i);
    return static_cast<std::uint32_t>(piece_sum(bits));
}

inline Floats lowest(Floats a) { return splat(std::ranges::min(std::bit_cast<std::array<float, lane_count>>(a))); }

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
        std::array<float, lane_count> lanes;
        for (std::uint32_t i = 0; i < lane_count; ++i) lanes[i] = from[i][field];
        result[field] = load(lanes.data());
    }
    return result;
}

#include "swarm/kernels/all.inl"

}  // namespace

constinit const Kernels kernels{{&flock_batches<2>, &flock_batches<3>}, crowd_batches};

}  // namespace ploy::steering::detail::portable
