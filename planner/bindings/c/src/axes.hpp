// Between the game's vectors, in its own axes, and the steering layer's, in which up is +z.
#pragma once

#include <cmath>
#include <variant>

#include "context.hpp"
#include "ploy/steering/obstacle.hpp"
#include "ploy/steering/swarm.hpp"

namespace ploy::capi {

inline float bounded(float value, const char* argument) {
    if (!(std::abs(value) <= PLOY_UNLIMITED)) {
        refuse_argument(PLOY_ERROR_INVALID, argument, "must be a finite number within 1e15 of zero");
    }
    return value;
}

inline float amount(float value, const char* argument) {
    if (bounded(value, argument) < 0) refuse_argument(PLOY_ERROR_INVALID, argument, "must not be negative");
    return value;
}

/// An amount for which anything larger, infinity included, is another way to say PLOY_UNLIMITED.
inline float upper_limit(float value, const char* argument) {
    return amount(value > PLOY_UNLIMITED ? PLOY_UNLIMITED : value, argument);
}

inline void accept(const steering::Status& status) {
    if (!status) refuse(PLOY_ERROR_INVALID, status.message());
}

template <int D>
struct Axes {
    using Vec = steering::Vec<D>;

    /// The game's y is up. Exchanging two axes mirrors the world, which reverses every spin.
    bool y_up = false;

    /// For callees that check it themselves.
    [[nodiscard]] Vec unchecked(ploy_vec3 v) const {
        return steering::resized<D>(y_up ? steering::Vec3(v.x, v.z, v.y) : steering::Vec3(v.x, v.y, v.z));
    }
    [[nodiscard]] Vec in(ploy_vec3 v, const char* argument) const {
        const Vec turned = unchecked(v);
        for (int axis = 0; axis < D; ++axis) bounded(turned[axis], argument);
        return turned;
    }
    [[nodiscard]] float height(ploy_vec3 v) const { return y_up ? v.y : v.z; }
    /// On a plane, `level` is the third coordinate.
    [[nodiscard]] ploy_vec3 out(Vec v, float level = 0) const {
        if constexpr (D == 3) level = v.z;
        return y_up ? ploy_vec3{v.x, level, v.y} : ploy_vec3{v.x, v.y, level};
    }

    [[nodiscard]] steering::Spin<D> spin_in(ploy_vec3 spin, const char* argument) const {
        if constexpr (D == 2) {
            return bounded(height(spin), argument) * handedness();
        } else {
            return in(spin, argument) * handedness();
        }
    }
    [[nodiscard]] ploy_vec3 spin_out(steering::Spin<D> spin) const {
        if constexpr (D == 2) {
            return out(Vec(0.0F), spin * handedness());
        } else {
            return out(spin * handedness());
        }
    }

    [[nodiscard]] steering::Body<D> in(const ploy_body& body) const {
        return {.position = in(body.position, "body.position"),
                .velocity = in(body.velocity, "body.velocity"),
                .forward = steering::direction(in(body.forward, "body.forward"), steering::axis<D>(0)),
                .spin = spin_in(body.spin, "body.spin"),
                .radius = amount(body.radius, "body.radius")};
    }
    [[nodiscard]] steering::Obstacle<D> in(const ploy_obstacle& obstacle) const {
        return {in(obstacle.from, "obstacle.from"), in(obstacle.to, "obstacle.to"),
                amount(obstacle.radius, "obstacle.radius"), obstacle.upright};
    }
    [[nodiscard]] steering::Steering<D> in(const ploy_steering& asked) const {
        return {in(asked.linear, "steering.linear"), spin_in(asked.angular, "steering.angular")};
    }

private:
    [[nodiscard]] float handedness() const { return y_up ? -1.0F : 1.0F; }
};

/// Calls `use` with the Axes<2> or the Axes<3> of a space.
template <class Use>
auto with_axes(ploy_axes space, const Use& use) {
    check_constant(space, PLOY_AXES_Y_UP, "axes");
    const bool y_up = space == PLOY_AXES_XZ || space == PLOY_AXES_Y_UP;
    return space == PLOY_AXES_XY || space == PLOY_AXES_XZ ? use(Axes<2>{y_up}) : use(Axes<3>{y_up});
}

/// Something that is made from an Axes and any further arguments, in whichever dimension a space has.
template <template <int> class T>
using InSpace = std::variant<T<2>, T<3>>;

template <template <int> class T, class... Arguments>
InSpace<T> make_in_space(ploy_axes space, Arguments... arguments) {
    return with_axes(space, [&]<int D>(Axes<D> axes) { return InSpace<T>(T<D>(axes, arguments...)); });
}

/// As `with`, for a Record of such a thing.
template <class R>
ploy_result with_either(ploy_context* context, const char* function, auto handle, const auto& body) {
    return with<R>(context, function, handle, [&](auto& either) { std::visit(body, either); });
}

}  // namespace ploy::capi
