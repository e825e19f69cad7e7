#include "ploy/model/detail/decimal.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cstdlib>
#include <optional>

namespace ploy::decimal {
namespace {

constexpr int float_digits = 6;
constexpr int promised_digits = 9;
constexpr int exact_digits = 14;

// How far a result may lie from a decimal and still be taken for it, as a share of its size.
/// The error of one operation on exact operands.
constexpr double rounding_error = 0x1p-51;
/// The error that thousands of operations on thirds or sevenths gather.
constexpr double gathered_error = 0x1p-40;

/// The powers of ten that a double holds exactly.
constexpr std::array powers_of_ten{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
constexpr int largest_power = powers_of_ten.size() - 1;

/// Correctly rounded if the exponent is within the table.
double times_ten_to(double value, int exponent) {
    for (; exponent > largest_power; exponent -= largest_power) value *= powers_of_ten.back();
    for (; exponent < -largest_power; exponent += largest_power) value /= powers_of_ten.back();
    return exponent >= 0 ? value * powers_of_ten[exponent] : value / powers_of_ten[-exponent];
}

/// The multiples of a power of ten, chosen so that a number of the given size has `digits` digits, or one more.
class Grid {
public:
    Grid(double size, int digits) {
        const int binary_exponent = static_cast<int>(std::bit_cast<std::uint64_t>(size) >> 52U) - 1023;
        // 78913 / 2^18 is log10(2), closely enough for every exponent.
        exponent_ = (binary_exponent * 78913 >> 18) + 1 - digits;
    }

    [[nodiscard]] std::int64_t steps_to(double value) const {
        const double steps = times_ten_to(value, -exponent_);
        return static_cast<std::int64_t>(steps + std::copysign(0.5, steps));
    }

    /// The same double as the decimal gives when it is read from a file.
    [[nodiscard]] double point(std::int64_t steps) const {
        if (std::abs(exponent_) > largest_power) [[unlikely]] {
            return far_point(steps);
        }
        return times_ten_to(static_cast<double>(steps), exponent_);
    }

    [[nodiscard]] std::optional<double> point_near(double value, double reach) const {
        const double nearest = point(steps_to(value));
        return std::abs(nearest - value) <= reach ? std::optional(nearest) : std::nullopt;
    }

private:
    /// On the stack, since a number that decays gets here in a steady tick.
    [[nodiscard]] double far_point(std::int64_t steps) const {
        constexpr int most_digits = 20;
        std::array<char, 32> written{};
        char* end = std::to_chars(written.data(), written.data() + most_digits, steps).ptr;
        *end = 'e';
        std::to_chars(end + 1, &written.back(), exponent_);
        // With no decimal point, the locale plays no part.
        return std::strtod(written.data(), nullptr);
    }

    int exponent_;
};

/// False for 0, infinity and NaN, and at the ends of a double's range, where it has too few digits or no room.
bool has_grid(double size, double margin = 1) { return size * margin >= 1e-290 && size <= 1e290 * margin; }

double without_gathered_error(double result, double size, double reach) {
    // A number too large to have a fraction in its nine digits still keeps its units.
    if (size <= limits::largest_int) reach = std::min(reach, 0x1p-6);
    return Grid(size, promised_digits).point_near(result, reach).value_or(result);
}

double settled_product(double result) {
    const double size = std::abs(result);
    if (!has_grid(size)) return result;
    if (const auto exact = Grid(size, exact_digits).point_near(result, size * rounding_error)) return *exact;
    return without_gathered_error(result, size, size * gathered_error);
}

/// The result, and every decimal that a neighbouring result could move across it to. A neighbour's size differs a
/// little, so the grids are those of a smaller size, which are never coarser, and the reaches are doubled.
Bounds around(double result, double size) {
    if (!has_grid(size, 2) || std::isnan(result)) return {result, result};
    const double smaller = size * (1 - 0x1p-30);
    const double exact = Grid(smaller, exact_digits).point_near(result, 2 * size * rounding_error).value_or(result);
    const double promised =
        Grid(smaller, promised_digits).point_near(result, 2 * size * gathered_error).value_or(result);
    return {std::min({result, exact, promised}), std::max({result, exact, promised})};
}

}  // namespace

double add(double a, double b) {
    const double sum = a + b;
    // The digits are counted on the larger operand, since its error is all that is left when the two cancel.
    const double size = std::max(std::abs(a), std::abs(b));
    if ((is_whole(a) && is_whole(b)) || !has_grid(size) || std::isnan(sum)) return sum;
    const Grid grid(size, exact_digits);
    const std::int64_t steps_a = grid.steps_to(a);
    const std::int64_t steps_b = grid.steps_to(b);
    if (grid.point(steps_a) == a && grid.point(steps_b) == b) return grid.point(steps_a + steps_b);
    // A small step is never taken for an error.
    const double step = std::min(std::abs(a), std::abs(b));
    return without_gathered_error(sum, size, std::min(size * gathered_error, step * 0x1p-16));
}

double multiply(double a, double b) { return is_whole(a) && is_whole(b) ? a * b : settled_product(a * b); }

double divide(double a, double b) { return is_whole(a) && is_whole(b) ? a / b : settled_product(a / b); }

double from_float(float value) {
    const double wide = value;
    if (is_whole(wide) || !has_grid(std::abs(wide))) return wide;
    const auto written = Grid(std::abs(wide), float_digits).point_near(wide, std::abs(wide) * 0x1p-24);
    return written && static_cast<float>(*written) == value ? *written : wide;
}

Bounds around_sum(double a, double b) { return around(a + b, std::max(std::abs(a), std::abs(b))); }

Bounds around_product(double ieee_result) { return around(ieee_result, std::abs(ieee_result)); }

}  // namespace ploy::decimal
