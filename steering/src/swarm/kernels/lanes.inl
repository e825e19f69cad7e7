// lane_count numbers, in as many of Highway's vectors as that takes, so that every path groups its members alike.

namespace hn = hwy::HWY_NAMESPACE;

using FloatTag = hn::CappedTag<float, lane_count>;
using IntTag = hn::RebindToSigned<FloatTag>;
constexpr FloatTag as_floats;
constexpr IntTag as_ints;
constexpr std::uint32_t piece_lanes = hn::MaxLanes(as_floats);
constexpr std::size_t piece_count = lane_count / piece_lanes;

#if HWY_ARCH_ARM && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
/// Highway's NEON types have a constructor that does nothing, and the kernels take `Floats{}` to be zero.
template <class Vector>
struct Piece : Vector {
    Piece() : Vector(decltype(Vector::raw){}) {}
    Piece(Vector value) : Vector(value) {}
};
#else
template <class Vector>
using Piece = Vector;
#endif

struct Floats {
    Piece<hn::Vec<FloatTag>> at[piece_count];
};
struct Ints {
    Piece<hn::Vec<IntTag>> at[piece_count];
};
struct Mask {
    Piece<hn::Mask<FloatTag>> at[piece_count];
};

#define PLOY_EACH_PIECE(Type, value)                                      \
    Type result;                                                          \
    for (std::size_t i = 0; i < piece_count; ++i) result.at[i] = (value); \
    return result

HWY_INLINE Floats splat(float a) { PLOY_EACH_PIECE(Floats, hn::Set(as_floats, a)); }
HWY_INLINE Ints splat(std::int32_t a) { PLOY_EACH_PIECE(Ints, hn::Set(as_ints, a)); }
HWY_INLINE Floats load(const float* from) { PLOY_EACH_PIECE(Floats, hn::LoadU(as_floats, from + i * piece_lanes)); }
HWY_INLINE Ints load(const std::int32_t* from) { PLOY_EACH_PIECE(Ints, hn::LoadU(as_ints, from + i * piece_lanes)); }
HWY_INLINE void store(Floats a, float* to) {
    for (std::size_t i = 0; i < piece_count; ++i) hn::StoreU(a.at[i], as_floats, to + i * piece_lanes);
}
HWY_INLINE void store(Ints a, std::int32_t* to) {
    for (std::size_t i = 0; i < piece_count; ++i) hn::StoreU(a.at[i], as_ints, to + i * piece_lanes);
}
HWY_INLINE Ints bits_of(Floats a) { PLOY_EACH_PIECE(Ints, hn::BitCast(as_ints, a.at[i])); }
HWY_INLINE Floats from_bits(Ints a) { PLOY_EACH_PIECE(Floats, hn::BitCast(as_floats, a.at[i])); }

HWY_INLINE Floats operator+(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, hn::Add(a.at[i], b.at[i])); }
HWY_INLINE Floats operator-(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, hn::Sub(a.at[i], b.at[i])); }
HWY_INLINE Floats operator*(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, hn::Mul(a.at[i], b.at[i])); }
HWY_INLINE Floats operator/(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, hn::Div(a.at[i], b.at[i])); }
HWY_INLINE Floats sqrt(Floats a) { PLOY_EACH_PIECE(Floats, hn::Sqrt(a.at[i])); }

HWY_INLINE Ints operator+(Ints a, Ints b) { PLOY_EACH_PIECE(Ints, hn::Add(a.at[i], b.at[i])); }
HWY_INLINE Ints operator&(Ints a, Ints b) { PLOY_EACH_PIECE(Ints, hn::And(a.at[i], b.at[i])); }
HWY_INLINE Ints operator|(Ints a, Ints b) { PLOY_EACH_PIECE(Ints, hn::Or(a.at[i], b.at[i])); }
HWY_INLINE Ints count_if(Mask a, Ints count) {
    PLOY_EACH_PIECE(Ints,
                    hn::Sub<hn::Vec<IntTag>>(count.at[i], hn::BitCast(as_ints, hn::VecFromMask(as_floats, a.at[i]))));
}
HWY_INLINE Floats to_floats(Ints a) { PLOY_EACH_PIECE(Floats, hn::ConvertTo(as_floats, a.at[i])); }

HWY_INLINE Mask operator<(Floats a, Floats b) { PLOY_EACH_PIECE(Mask, hn::Lt(a.at[i], b.at[i])); }
HWY_INLINE Mask operator==(Floats a, Floats b) { PLOY_EACH_PIECE(Mask, hn::Eq(a.at[i], b.at[i])); }
HWY_INLINE Mask operator<(Ints a, Ints b) {
    PLOY_EACH_PIECE(Mask, hn::RebindMask(as_floats, hn::Lt(a.at[i], b.at[i])));
}
HWY_INLINE Mask operator==(Ints a, Ints b) {
    PLOY_EACH_PIECE(Mask, hn::RebindMask(as_floats, hn::Eq(a.at[i], b.at[i])));
}
HWY_INLINE Mask operator&(Mask a, Mask b) { PLOY_EACH_PIECE(Mask, hn::And(a.at[i], b.at[i])); }
HWY_INLINE Mask operator|(Mask a, Mask b) { PLOY_EACH_PIECE(Mask, hn::Or(a.at[i], b.at[i])); }
HWY_INLINE Mask but_not(Mask a, Mask b) { PLOY_EACH_PIECE(Mask, hn::AndNot(b.at[i], a.at[i])); }
HWY_INLINE Floats only(Mask chosen, Floats a) { PLOY_EACH_PIECE(Floats, hn::IfThenElseZero(chosen.at[i], a.at[i])); }
HWY_INLINE Floats select(Mask chosen, Floats a, Floats b) {
    PLOY_EACH_PIECE(Floats, hn::IfThenElse(chosen.at[i], a.at[i], b.at[i]));
}

// Of two zeros, or with a NaN, these give the second. Only x86's own instructions do so too.
#if HWY_ARCH_X86 && HWY_TARGET != HWY_SCALAR && HWY_TARGET != HWY_EMU128
HWY_INLINE Floats min(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, hn::Min(a.at[i], b.at[i])); }
HWY_INLINE Floats max(Floats a, Floats b) { PLOY_EACH_PIECE(Floats, hn::Max(a.at[i], b.at[i])); }
#else
HWY_INLINE Floats min(Floats a, Floats b) { return select(a < b, a, b); }
HWY_INLINE Floats max(Floats a, Floats b) { return select(b < a, a, b); }
#endif

HWY_INLINE Floats lowest(Floats a) {
    hn::Vec<FloatTag> least = a.at[0];
    for (std::size_t piece = 1; piece < piece_count; ++piece) least = hn::Min(least, hn::Vec<FloatTag>(a.at[piece]));
    least = hn::MinOfLanes(as_floats, least);
    PLOY_EACH_PIECE(Floats, least);
}

#undef PLOY_EACH_PIECE

HWY_INLINE std::uint32_t lane_bits(Mask a) {
    std::uint32_t bits = 0;
    for (std::size_t i = 0; i < piece_count; ++i) {
        std::array<std::uint8_t, 8> piece{};
        hn::StoreMaskBits(as_floats, a.at[i], piece.data());
        bits |= std::uint32_t{piece[0]} << (i * piece_lanes);
    }
    return bits;
}

HWY_INLINE std::uint32_t count_bits(std::uint32_t bits) { return static_cast<std::uint32_t>(hwy::PopCount(bits)); }

using SetBits = std::array<std::array<std::int32_t, lane_count>, std::size_t{1} << lane_count>;

/// For each pattern of bits, the numbers of those that are set.
constexpr SetBits list_set_bits() {
    SetBits table{};
    for (std::size_t bits = 0; bits < table.size(); ++bits) {
        std::size_t count = 0;
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            if ((bits >> lane & 1U) != 0) table[bits][count++] = static_cast<std::int32_t>(lane);
        }
    }
    return table;
}
// Under GCC, Highway's own compression copies its table on each call, which doubles the cost of a boid.
constexpr SetBits set_bits = list_set_bits();

/// Writes `first` plus the number of each set bit, and says how many. It writes lane_count values in all.
HWY_INLINE std::uint32_t append_lanes(std::uint32_t bits, std::uint32_t first, std::uint32_t* to) {
    store(load(set_bits[bits].data()) + splat(static_cast<std::int32_t>(first)), reinterpret_cast<std::int32_t*>(to));
    return count_bits(bits);
}

/// Four consecutive floats of each lane, with a vector for each.
using Columns = std::array<Floats, 4>;

#if HWY_TARGET == HWY_SCALAR

HWY_INLINE Columns transpose(const std::array<const float*, lane_count>& from) {
    Columns columns;
    for (std::size_t field = 0; field < 4; ++field) {
        for (std::size_t i = 0; i < lane_count; ++i) columns[field].at[i] = hn::Set(as_floats, from[i][field]);
    }
    return columns;
}

HWY_INLINE void store(const Columns& columns, const std::array<float*, lane_count>& to) {
    for (std::size_t field = 0; field < 4; ++field) {
        for (std::size_t i = 0; i < lane_count; ++i) to[i][field] = hn::GetLane(columns[field].at[i]);
    }
}

#else

/// Transposes each block of four lanes. Shuffles are quicker than gather instructions on many processors.
HWY_INLINE void transpose_blocks(Columns& rows, std::size_t piece) {
    constexpr hn::Repartition<std::uint64_t, FloatTag> as_pairs;
    const auto ab_low = hn::BitCast(as_pairs, hn::InterleaveLower(as_floats, rows[0].at[piece], rows[1].at[piece]));
    const auto ab_high = hn::BitCast(as_pairs, hn::InterleaveUpper(as_floats, rows[0].at[piece], rows[1].at[piece]));
    const auto cd_low = hn::BitCast(as_pairs, hn::InterleaveLower(as_floats, rows[2].at[piece], rows[3].at[piece]));
    const auto cd_high = hn::BitCast(as_pairs, hn::InterleaveUpper(as_floats, rows[2].at[piece], rows[3].at[piece]));
    rows[0].at[piece] = hn::BitCast(as_floats, hn::InterleaveLower(as_pairs, ab_low, cd_low));
    rows[1].at[piece] = hn::BitCast(as_floats, hn::InterleaveUpper(as_pairs, ab_low, cd_low));
    rows[2].at[piece] = hn::BitCast(as_floats, hn::InterleaveLower(as_pairs, ab_high, cd_high));
    rows[3].at[piece] = hn::BitCast(as_floats, hn::InterleaveUpper(as_pairs, ab_high, cd_high));
}

constexpr hn::Full128<float> as_block;

HWY_INLINE Columns transpose(const std::array<const float*, lane_count>& from) {
    Columns columns;
    for (std::size_t row = 0; row < 4; ++row) {
#if HWY_MAX_BYTES > 16
        columns[row].at[0] = hn::Combine(as_floats, hn::LoadU(as_block, from[row + 4]), hn::LoadU(as_block, from[row]));
#else
        columns[row] = {{hn::LoadU(as_block, from[row]), hn::LoadU(as_block, from[row + 4])}};
#endif
    }
    for (std::size_t piece = 0; piece < piece_count; ++piece) transpose_blocks(columns, piece);
    return columns;
}

HWY_INLINE void store(Columns columns, const std::array<float*, lane_count>& to) {
    for (std::size_t piece = 0; piece < piece_count; ++piece) transpose_blocks(columns, piece);
    for (std::size_t row = 0; row < 4; ++row) {
#if HWY_MAX_BYTES > 16
        hn::StoreU(hn::LowerHalf(as_block, columns[row].at[0]), as_block, to[row]);
        hn::StoreU(hn::UpperHalf(as_block, columns[row].at[0]), as_block, to[row + 4]);
#else
        hn::StoreU(columns[row].at[0], as_block, to[row]);
        hn::StoreU(columns[row].at[1], as_block, to[row + 4]);
#endif
    }
}

#endif
