#pragma once

#include <cmath>
#include <cstdint>

#include "ploy/core/basics.hpp"

/// Arithmetic in which a double stands for the decimal that it was written as, so that 0.1 + 0.2 is 0.3.
///
/// Whole numbers are left to IEEE arithmetic, and decimals of up to 14 digits give the exact result. Any other result
/// moves only to a decimal of nine digits that it misses by rounding error, so three thirds are 1. Results are then
/// compared as plain doubles. Every step is correctly rounded, so all platforms give the same bits.
namespace ploy::decimal {

[[nodiscard]] inline bool is_whole(double value) {
    return std::abs(value) <= limits::largest_int && static_cast<double>(static_cast<std::int64_t>(value)) == value;
}

[[nodiscard]] double add(double a, double b);
[[nodiscard]] inline double subtract(double a, double b) { return add(a, -b); }
[[nodiscard]] double multiply(double a, double b);
[[nodiscard]] double divide(double a, double b);

/// The decimal of up to six digits that a float stands for, or else the float's own value.
[[nodiscard]] double from_float(float value);
/// Games often keep their numbers as floats. A double that is exactly a float is taken to have been one.
[[nodiscard]] inline double from_game(double value) {
    constexpr double first_whole_float = 0x1p23;
    if (!(std::abs(value) < first_whole_float) || is_whole(value)) return value;
    const auto narrow = static_cast<float>(value);
    return static_cast<double>(narrow) == value ? from_float(narrow) : value;
}

struct Bounds {
    double low = 0;
    double high = 0;
};

/// The operations above are not quite monotonic, so bounds on them come from these. Operands whose IEEE result is at
/// least this one give at least `low`, and those with at most this one give at most `high`. For a sum, that holds
/// where both operands have moved the same way.
[[nodiscard]] Bounds around_sum(double a, double b);
[[nodiscard]] Bounds around_product(double ieee_result);

}  // namespace ploy::decimal
