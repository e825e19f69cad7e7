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
    float phase = 0;
    bool operator==(const WeaveState&) const = default;
};

/// Advances the swing by the distance moved, and gives the angle by which to turn a heading at this moment.
/// A head that swings so lays its chain in the S of a snake.
[[nodiscard]] float weave(WeaveState& state, float distance_moved, const WeaveSettings& settings = {});

}  // namespace ploy::steering
