#pragma once

/// Powers and roots that have the same bits on every platform, which the C library's `pow`, `exp` and `log` do not.
/// A result that is a decimal of nine digits is exact, as in decimal.hpp. NaN stands for an undefined one.
namespace ploy::decimal {

/// Undefined for a negative number.
[[nodiscard]] double square_root(double value);
/// Undefined for a negative base with an exponent that is not whole, and infinite where it overflows or divides by
/// zero. Whole results are exact up to 2^53. The operands must be finite.
[[nodiscard]] double power(double base, double exponent);

/// No power lies further than this from the true one, as a share of its size.
inline constexpr double power_error = 0x1p-38;

}  // namespace ploy::decimal
