// Trigonometry in each lane, by Taylor series over a reduced range. Each is within 1e-6.

/// The coefficients run from the highest power down.
template <std::size_t N>
HWY_INLINE Floats series(Floats x, const std::array<float, N>& coefficients) {
    Floats sum = splat(coefficients[0]);
    for (std::size_t i = 1; i < N; ++i) sum = sum * x + splat(coefficients[i]);
    return sum;
}

/// As `steering::atan2`.
HWY_INLINE Floats angle_of(Floats y, Floats x) {
    const Floats least = min(abs(x), abs(y));
    const Floats most = max(max(abs(x), abs(y)), splat(tiny_square));
    // Past an eighth of a right angle, it is measured from the diagonal.
    const Mask is_shifted = most * splat(0.41421356F) < least;
    const Floats ratio = select(is_shifted, least - most, least) / select(is_shifted, least + most, most);
    constexpr std::array terms{1.0F / 13, -1.0F / 11, 1.0F / 9, -1.0F / 7, 1.0F / 5, -1.0F / 3, 1.0F};
    Floats angle = only(is_shifted, splat(pi / 4)) + ratio * series(ratio * ratio, terms);
    angle = select(abs(x) < abs(y), splat(pi / 2) - angle, angle);
    angle = select(x < Floats{}, splat(pi) - angle, angle);
    return select(y < Floats{}, -angle, angle);
}

/// The cosine and the sine.
HWY_INLINE Vectors<2> heading_at(Floats angle) {
    // Adding this leaves a float no room for a fraction.
    const Floats rounder = splat(0x1.8p23F);
    const Floats turns = clamp(angle * splat(1 / (2 * pi)), splat(-0x1p22F), splat(0x1p22F));
    const Floats half = (turns - (turns + rounder - rounder)) * splat(pi);
    constexpr std::array odd{-1.0F / 39916800.0F, 1.0F / 362880, -1.0F / 5040, 1.0F / 120, -1.0F / 6, 1.0F};
    constexpr std::array even{-1.0F / 3628800, 1.0F / 40320, -1.0F / 720, 1.0F / 24, -1.0F / 2, 1.0F};
    const Floats sine = half * series(half * half, odd);
    const Floats cosine = series(half * half, even);
    return {{splat(1.0F) - (sine + sine) * sine, (sine + sine) * cosine}};
}
