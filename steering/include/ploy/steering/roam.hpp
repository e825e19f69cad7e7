#pragma once

#include "ploy/steering/motion.hpp"

namespace ploy::steering {

/// A ring, or in 3D a shell.
template <int D>
struct Ring {
    Vec<D> centre{0.0F};
    float inner = 4;
    float outer = 8;
};

template <int D>
struct RoamState {
    Vec<D> waypoint{0.0F};
    /// Seconds before it gives up on the waypoint, as it must if that lies in a rock.
    float patience = 0;
    bool operator==(const RoamState&) const = default;
};

/// Travels from one random point in `ring` to the next, favouring those that need no sharp turn.
template <int D>
[[nodiscard]] Steering<D> roam(const Mover<D>& self, const Ring<D>& ring, RoamState<D>& state, Random& random,
                               float speed = full_speed);

struct WeaveSettings {
    float angle = 0.6F;    ///< Radians to either side of the course.
    float wavelength = 4;  ///< The distance covered in one swing there and back.
};

/// Where along its S a body is.
struct WeaveState {
    float phase = 0;  ///< From 0 to 1.
    float angle = 0;  ///< Radians off the course.
    bool operator==(const WeaveState&) const = default;
};

namespace detail {
template <int D>
[[nodiscard]] Mover<D> without_swing(const Mover<D>& self, const WeaveState& state);
template <int D>
[[nodiscard]] Steering<D> with_swing(const Mover<D>& self, const Mover<D>& steady, const Steering<D>& steering,
                                     WeaveState& state, const WeaveSettings& settings);
}  // namespace detail

/// Swings from side to side of the course that `behaviour` steers, which lays a chain in the S of a snake.
/// `behaviour` is given a mover that does not swing, so that it does not fight the swing.
template <int D, class Behaviour>
[[nodiscard]] Steering<D> weave(const Mover<D>& self, WeaveState& state, const WeaveSettings& settings,
                                Behaviour behaviour) {
    const Mover<D> steady = detail::without_swing(self, state);
    return detail::with_swing<D>(self, steady, behaviour(steady), state, settings);
}

}  // namespace ploy::steering
