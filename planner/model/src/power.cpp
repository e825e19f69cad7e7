#include "ploy/model/detail/power.hpp"

#include <cmath>
#include <limits>
#include <numbers>

#include "ploy/model/detail/decimal.hpp"

// Of the C library, this uses only what IEEE 754 defines to the bit: `sqrt`, `floor`, `fmod`, `frexp` and `ldexp`.
namespace ploy::decimal {
namespace {

constexpr double not_real = std::numeric_limits<double>::quiet_NaN();
constexpr double too_large = std::numeric_limits<double>::infinity();

// The logarithm of 2 in two parts. The first has so few bits that its product with any binary exponent is exact.
constexpr double ln2_high = 0x1.62e42feep-1;
constexpr double ln2_low = 0x1.a39ef35793c76p-33;

double without_rounding_error(double result) { return multiply(result, 1); }

/// For a number above 0. With m near 1, ln m = 2 (s + s^3 / 3 + s^5 / 5 + ...), where s = (m - 1) / (m + 1).
double natural_log(double value) {
    int twos = 0;
    double mantissa = std::frexp(value, &twos);
    if (mantissa < std::numbers::sqrt2 / 2) {
        mantissa *= 2;
        --twos;
    }
    const double s = (mantissa - 1) / (mantissa + 1);
    double series = 0;
    for (int odd = 23; odd > 0; odd -= 2) series = series * (s * s) + 1.0 / odd;
    return twos * ln2_high + (twos * ln2_low + 2 * s * series);
}

/// Takes out whole powers of 2, and sums Taylor's series for the rest.
double natural_exp(double value) {
    if (value > 710) return too_large;
    if (value < -746) return 0;
    const double twos = std::floor(value * std::numbers::log2e + 0.5);
    const double rest = (value - twos * ln2_high) - twos * ln2_low;
    double series = 1;
    for (int term = 14; term > 0; --term) series = 1 + series * rest / term;
    return std::ldexp(series, static_cast<int>(twos));
}

double by_squaring(double base, unsigned exponent) {
    double product = 1;
    for (; exponent > 0; exponent /= 2) {
        if (exponent % 2 == 1) product *= base;
        base *= base;
    }
    return product;
}

/// For a base above 0.
double positive_power(double base, double exponent) {
    // The error of squaring grows with the exponent, and past this the logarithm's is smaller.
    constexpr double most_squared = 1024;
    if (exponent == 0.5) return square_root(base);
    if (is_whole(exponent) && std::abs(exponent) <= most_squared) {
        const double product = by_squaring(base, static_cast<unsigned>(std::abs(exponent)));
        const double result = exponent < 0 ? 1 / product : product;
        if (std::isnormal(product)) return is_whole(base) ? result : without_rounding_error(result);
    }
    return without_rounding_error(natural_exp(exponent * natural_log(base)));
}

}  // namespace

double square_root(double value) {
    if (!(value >= 0)) return not_real;
    return is_whole(value) ? std::sqrt(value) : without_rounding_error(std::sqrt(value));
}

double power(double base, double exponent) {
    if (exponent == 0) return 1;
    if (base == 0) return exponent > 0 ? 0 : too_large;
    if (base > 0) return positive_power(base, exponent);
    if (exponent != std::floor(exponent)) return not_real;
    const double size = positive_power(-base, exponent);
    return std::fmod(exponent, 2) == 0 ? size : -size;
}

}  // namespace ploy::decimal
