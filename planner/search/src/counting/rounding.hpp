#pragma once

#include <algorithm>
#include <cmath>
#include <utility>

// Bounds must hold for the decimals that doubles stand for, so each of these errs towards asking for less.
namespace ploy::detail {

/// How far a value is below what is wanted: 0 or less if it is enough. `strict` asks for more than `wanted`.
[[nodiscard]] inline double shortfall(double wanted, double value, bool strict = false) {
    const double size = std::max(std::abs(wanted), std::abs(value));
    return std::min(wanted - value + (strict ? size * 1e-12 + 1e-200 : size * -1e-10), 1e300);
}

/// The least multiple of `step` that is at least `value`, which must already allow for rounding error. A step of 0
/// leaves the value as it is.
[[nodiscard]] inline double round_up(double value, double step) {
    return step > 0 ? std::ceil(value / step) * step : value;
}

/// How many times a gain must be had to cover an amount above 0.
[[nodiscard]] inline double times_to_cover(double amount, double gain) {
    return std::clamp(std::ceil(amount / gain * (1 - 1e-13)), 1.0, 1e15);
}

/// The greatest common divisor of decimals: 0.1 for 2.7 and 11.9. Zeros and infinities are left out.
class CommonStep {
public:
    void add(double value) {
        value = std::abs(value);
        if (!exists_ || value == 0 || value == step_ || std::isinf(value)) return;
        largest_ = std::max(largest_, value);
        double divisor = std::max(step_, value);
        for (double rest = std::min(step_, value); rest > 1e-9 * largest_;) {
            divisor = std::exchange(rest, std::abs(std::remainder(divisor, rest)));
        }
        divisor = largest_ / std::round(largest_ / divisor);
        const auto divides = [divisor](double multiple) {
            return std::abs(std::remainder(multiple, divisor)) <= 1e-14 * multiple;
        };
        exists_ = divisor > 1e-6 * largest_ && divides(value) && divides(step_);
        step_ = divisor;
    }
    /// 0 if there is none.
    [[nodiscard]] double step() const { return exists_ ? step_ : 0; }

private:
    double step_ = 0;
    double largest_ = 0;
    bool exists_ = true;
};

}  // namespace ploy::detail
