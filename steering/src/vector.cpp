#include "ploy/steering/vector.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

// Taylor series in double over a reduced range, using only operations that IEEE 754 rounds one way.
namespace ploy::steering {
namespace {

constexpr double quarter_turn = std::numbers::pi / 2;

/// The coefficients run from the highest power down.
template <std::size_t N>
double polynomial(double x, const std::array<double, N>& coefficients) {
    double sum = 0;
    for (const double coefficient : coefficients) sum = sum * x + coefficient;
    return sum;
}

double sine_with_phase(float angle, int quarters) {
    if (!std::isfinite(angle)) return std::numeric_limits<double>::quiet_NaN();
    const double wrapped = std::abs(angle) < 1e6F ? angle : std::fmod(static_cast<double>(angle), 4 * quarter_turn);
    const double turns = wrapped / quarter_turn;
    const int nearest = static_cast<int>(turns + (turns < 0 ? -0.5 : 0.5));
    const double x = wrapped - nearest * quarter_turn;
    const int quadrant = (nearest + quarters) & 3;
    const double value =
        quadrant % 2 == 0
            ? x * polynomial(x * x, std::array{1.0 / 362880, -1.0 / 5040, 1.0 / 120, -1.0 / 6, 1.0})
            : polynomial(x * x, std::array{-1.0 / 3628800, 1.0 / 40320, -1.0 / 720, 1.0 / 24, -1.0 / 2, 1.0});
    return quadrant < 2 ? value : -value;
}

/// For a ratio from 0 to 1.
double arctangent(double ratio) {
    const bool shifted = ratio > std::numbers::sqrt2 - 1;
    const double x = shifted ? (ratio - 1) / (ratio + 1) : ratio;
    constexpr std::array series{1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9, -1.0 / 7, 1.0 / 5, -1.0 / 3, 1.0};
    return (shifted ? quarter_turn / 2 : 0) + x * polynomial(x * x, series);
}

double exponential(double power) {
    if (std::isnan(power)) return power;
    // Beyond this, a float holds only 0 or infinity.
    const double bounded = std::clamp(power, -120.0, 120.0);
    const int twos = static_cast<int>(bounded * std::numbers::log2e + (bounded < 0 ? -0.5 : 0.5));
    constexpr std::array series{1.0 / 40320, 1.0 / 5040, 1.0 / 720, 1.0 / 120, 1.0 / 24, 1.0 / 6, 1.0 / 2, 1.0, 1.0};
    const double value = polynomial(bounded - twos * std::numbers::ln2, series);
    return twos == 0 ? value : std::ldexp(value, twos);
}

}  // namespace

float sin(float angle) { return static_cast<float>(sine_with_phase(angle, 0)); }

float cos(float angle) { return static_cast<float>(sine_with_phase(angle, 1)); }

float atan2(float y, float x) {
    const double run = std::abs(x);
    const double rise = std::abs(y);
    if (run == 0 && rise == 0) return 0;
    const double acute = rise <= run ? arctangent(rise / run) : quarter_turn - arctangent(run / rise);
    const double angle = x < 0 ? 2 * quarter_turn - acute : acute;
    return static_cast<float>(y < 0 ? -angle : angle);
}

float exp(float x) { return static_cast<float>(exponential(x)); }

float eased_share(float rate, float dt) {
    if (!(rate > 0 && dt > 0)) return 0;
    const double x = static_cast<double>(rate) * dt;
    if (x > 0.34) return static_cast<float>(1 - exponential(-x));
    // Most ticks are this short. The terms are in pairs, which a processor works out side by side.
    const double square = x * x;
    const double first = (1 - x * (1.0 / 2)) + square * (1.0 / 6 - x * (1.0 / 24));
    const double second = (1.0 / 120 - x * (1.0 / 720)) + square * (1.0 / 5040 - x * (1.0 / 40320));
    return static_cast<float>(x * (first + square * square * second));
}

float rotation_between(Vec2 from, Vec2 to) { return atan2(from.x * to.y - from.y * to.x, dot(from, to)); }

Vec3 rotation_between(Vec3 from, Vec3 to) {
    const Vec3 normal = glm::cross(from, to);
    return direction(normal, glm::cross(from, left_of(from))) * atan2(length(normal), dot(from, to));
}

Vec2 rotated(Vec2 v, float rotation) { return v * cos(rotation) + swept(v, sin(rotation)); }

Vec3 rotated(Vec3 v, Vec3 rotation) {
    const float angle = length(rotation);
    if (angle == 0) return v;
    const Vec3 unit = rotation / angle;
    const Vec3 along = unit * dot(unit, v);
    return along + (v - along) * cos(angle) + swept(v, unit) * sin(angle);
}

}  // namespace ploy::steering
