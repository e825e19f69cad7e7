#pragma once

#include <span>
#include <type_traits>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

/// Movement for game characters. Whatever takes a `D` exists for 2 and for 3 dimensions.
namespace ploy::steering {

// Functions that give the same bits on every processor and C library, which those of <cmath> do not.
// Each is within two units in the last place of a float, or 1e-7 near a zero.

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

/// Packed whatever GLM's default is, so that a game and the library agree on where each coordinate lies.
template <int D>
using Vec = glm::vec<D, float, glm::packed_highp>;
using Vec2 = Vec<2>;
using Vec3 = Vec<3>;

static_assert(sizeof(Vec2) == 2 * sizeof(float) && sizeof(Vec3) == 3 * sizeof(float) && alignof(Vec3) == alignof(float),
              "Ploy needs GLM's packed vectors to have no padding");
static_assert(std::is_same_v<glm::length_t, int>, "Ploy cannot be used with GLM_FORCE_SIZE_T_LENGTH; remove it");

// These change the registers in which a vector is passed, which a linker does not notice.
#ifndef PLOY_SAME_GLM_SETTINGS
static_assert(std::is_trivially_copyable_v<Vec3>,
              "GLM_FORCE_CTOR_INIT before GLM 1.0, GLM_FORCE_CXX98 and GLM_FORCE_CXX03 change how vectors are passed "
              "to Ploy. Remove the setting, or compile both Ploy and the game with it and with PLOY_SAME_GLM_SETTINGS");
static_assert(GLM_CONFIG_SWIZZLE != GLM_SWIZZLE_OPERATOR,
              "GLM_FORCE_SWIZZLE with intrinsics or language extensions changes how vectors are passed to Ploy. Remove "
              "the setting, or compile both Ploy and the game with it and with PLOY_SAME_GLM_SETTINGS");
#endif

/// A rotation, or its rate: radians anticlockwise in 2D, and the axis scaled by the radians in 3D.
template <int D>
using Spin = std::conditional_t<D == 2, float, Vec3>;

/// A span that any array converts to, since a function takes its dimension from its other arguments.
template <class T>
using SpanOf = std::type_identity_t<std::span<T>>;

/// A vector shorter than this has no direction.
inline constexpr float tiny = 1e-6F;

using glm::distance;
using glm::dot;
using glm::length;

template <int D>
[[nodiscard]] constexpr Vec<D> axis(int index) {
    Vec<D> unit(0.0F);
    unit[index] = 1;
    return unit;
}

template <int D>
[[nodiscard]] float length_squared(Vec<D> v) {
    return dot(v, v);
}

/// `v` at unit length, or `fallback` where it has no direction.
template <int D>
[[nodiscard]] Vec<D> direction(Vec<D> v, Vec<D> fallback = Vec<D>(0.0F)) {
    const float size = length(v);
    return size > tiny ? v / size : fallback;
}

/// A vector or a spin, shortened to `limit` if it is longer.
template <class T>
[[nodiscard]] inline T truncate(T v, float limit) {
    const float size = length(v);
    return size > limit && size > 0 ? v * (limit / size) : v;
}

/// The part of `v` at right angles to `unit`.
template <int D>
[[nodiscard]] Vec<D> across(Vec<D> v, Vec<D> unit) {
    return v - unit * dot(v, unit);
}

/// The unit vector to the left of `unit`. In 3D, up is +z.
template <int D>
[[nodiscard]] Vec<D> left_of(Vec<D> unit) {
    Vec<D> left(0.0F);
    left.x = -unit.y;
    left.y = unit.x;
    return direction(left, axis<D>(1) * (unit[D - 1] < 0 ? -1.0F : 1.0F));
}

/// The unit vector in the xy plane that is `angle` radians anticlockwise from +x.
template <int D>
[[nodiscard]] Vec<D> from_heading(float angle) {
    return axis<D>(0) * cos(angle) + axis<D>(1) * sin(angle);
}

/// Radians anticlockwise from +x, seen from above.
template <int D>
[[nodiscard]] float heading_of(Vec<D> v) {
    return atan2(v.y, v.x);
}

/// Drops z, or adds it as 0.
template <int To, int From>
[[nodiscard]] Vec<To> resized(Vec<From> v) {
    if constexpr (To > From) {
        return Vec<To>(v, 0.0F);
    } else {
        return Vec<To>(v);
    }
}

/// The shortest rotation between two unit vectors. Opposite ones turn left.
[[nodiscard]] float rotation_between(Vec2 from, Vec2 to);
[[nodiscard]] Vec3 rotation_between(Vec3 from, Vec3 to);

[[nodiscard]] Vec2 rotated(Vec2 v, float rotation);
[[nodiscard]] Vec3 rotated(Vec3 v, Vec3 rotation);

/// How fast the tip of `v` moves when it turns at `spin`.
[[nodiscard]] inline Vec2 swept(Vec2 v, float spin) { return Vec2(-v.y, v.x) * spin; }
[[nodiscard]] inline Vec3 swept(Vec3 v, Vec3 spin) { return glm::cross(spin, v); }

}  // namespace ploy::steering
