// Vector algebra with a different vector in each lane.

template <int D>
struct Vectors {
    std::array<Floats, D> axes;
};

template <class T>
using PerLane = std::array<T, lane_count>;

constexpr PerLane<std::int32_t> lane_numbers{0, 1, 2, 3, 4, 5, 6, 7};

/// Squared lengths are raised to this before dividing by them.
constexpr float tiny_square = 1e-30F;

inline Mask first_lanes(std::uint32_t count) {
    return load(lane_numbers.data()) < splat(static_cast<std::int32_t>(count));
}
inline bool any(Mask a) { return lane_bits(a) != 0; }
inline Floats operator-(Floats a) { return Floats{} - a; }
inline Floats highest(Floats a) { return -lowest(-a); }
inline Floats abs(Floats a) { return from_bits(bits_of(a) & splat(INT32_MAX)); }
inline Floats clamp(Floats a, Floats low, Floats high) { return min(max(a, low), high); }

#define PLOY_EACH_AXIS(value)                                         \
    Vectors<D> result;                                                \
    for (int axis = 0; axis < D; ++axis) result.axes[axis] = (value); \
    return result

template <int D>
inline Vectors<D> load(const Axes<D>& from, std::uint32_t first) {
    PLOY_EACH_AXIS(load(from[axis] + first));
}

template <int D>
inline Vectors<D> splat(const Axes<D>& from, std::uint32_t at) {
    PLOY_EACH_AXIS(splat(from[axis][at]));
}

template <int D>
inline Vectors<D> operator+(const Vectors<D>& a, const Vectors<D>& b) {
    PLOY_EACH_AXIS(a.axes[axis] + b.axes[axis]);
}

template <int D>
inline Vectors<D> operator-(const Vectors<D>& a, const Vectors<D>& b) {
    PLOY_EACH_AXIS(a.axes[axis] - b.axes[axis]);
}

template <int D>
inline Vectors<D> operator*(const Vectors<D>& a, Floats factor) {
    PLOY_EACH_AXIS(a.axes[axis] * factor);
}

template <int D>
inline Vectors<D> only(Mask chosen, const Vectors<D>& a) {
    PLOY_EACH_AXIS(only(chosen, a.axes[axis]));
}

template <int D>
inline Vectors<D> select(Mask chosen, const Vectors<D>& a, const Vectors<D>& b) {
    PLOY_EACH_AXIS(select(chosen, a.axes[axis], b.axes[axis]));
}

#undef PLOY_EACH_AXIS

template <int D>
inline Floats dot(const Vectors<D>& a, const Vectors<D>& b) {
    Floats sum = a.axes[0] * b.axes[0];
    for (int axis = 1; axis < D; ++axis) sum = sum + a.axes[axis] * b.axes[axis];
    return sum;
}

/// Never zero, so it is safe to divide by.
template <int D>
inline Floats length(const Vectors<D>& a) {
    return sqrt(max(dot(a, a), splat(tiny_square)));
}

inline Vectors<2> turned_left(const Vectors<2>& a) { return {{-a.axes[1], a.axes[0]}}; }

/// Small vectors that differ for every number, along which members that share a point part.
template <int D>
inline Vectors<D> parting_offsets(const PerLane<std::uint32_t>& numbers) {
    // Each axis hashes differently. Plain multiples would put many of the vectors in line.
    constexpr std::array<std::uint32_t, 3> seeds{0xD1B54A33U, 0xABC98389U, 0x8CB92BA7U};
    Vectors<D> offsets;
    for (int axis = 0; axis < D; ++axis) {
        PerLane<std::int32_t> hashes;
        for (std::uint32_t lane = 0; lane < lane_count; ++lane) {
            const std::uint32_t mixed = (numbers[lane] + 1) * seeds[axis];
            hashes[lane] = static_cast<std::int32_t>((mixed ^ (mixed >> 15)) * 0x2C1B3C6DU);
        }
        offsets.axes[axis] = to_floats(load(hashes.data())) * splat(0x1p-31F);
    }
    return offsets;
}

/// The lanes of some Vectors, stored so that they can be read one at a time.
template <int D>
class Unpacked {
public:
    explicit Unpacked(const Vectors<D>& from) {
        for (int axis = 0; axis < D; ++axis) store(from.axes[axis], axes_[axis].data());
    }

    void copy(std::uint32_t lane, Vec<D>& to) const {
        to.x = axes_[0][lane];
        to.y = axes_[1][lane];
        if constexpr (D == 3) to.z = axes_[2][lane];
    }

private:
    std::array<PerLane<float>, D> axes_;
};
