#pragma once

/// Functions that give the same bits on every processor and C library, which those of <cmath> do not.
/// Each is within two units in the last place of a float, or 1e-7 near a zero.
namespace ploy::steering {

inline constexpr float pi = 3.14159265358979323846F;

[[nodiscard]] constexpr float radians(float degrees) { return degrees * (pi / 180); }
[[nodiscard]] constexpr float degrees(float radians) { return radians * (180 / pi); }

[[nodiscard]] float sin(float angle);
[[nodiscard]] float cos(float angle);
/// The angle of (x, y), from -pi to pi. The origin gives 0.
[[nodiscard]] float atan2(float y, float x);
[[nodiscard]] float exp(float x);

/// The share of a gap that closes in `dt` seconds when it shrinks exponentially at `rate` a second.
[[nodiscard]] float eased_share(float rate, float dt);

}  // namespace ploy::steering
