#pragma once

#include "ploy/steering/group.hpp"
#include "ploy/steering/obstacle.hpp"

/// Behaviours that ask for nothing until there is something to avoid, and so go first in a `priority`.
namespace ploy::steering {

struct Caution {
    float horizon = 1;    ///< Seconds to look ahead.
    float margin = 0.2F;  ///< The room to leave.
};

/// Swerves round rocks and turns along walls. It sees only ahead: to get out of a dead end, find a path.
template <int D>
[[nodiscard]] Steering<D> avoid_obstacles(const Mover<D>& self, Obstacles<D> obstacles, const Caution& caution = {});

/// Sidesteps the body that it would hit first if both kept their velocities.
template <int D>
[[nodiscard]] Steering<D> avoid_collisions(const Mover<D>& self, const Group<D>& group, const Caution& caution = {});

/// Everything within `radius` of a box: a ball where the box has no size.
template <int D>
struct Region {
    Vec<D> centre{0.0F};
    Vec<D> half_size{0.0F};
    float radius = 0;
};

/// Turns back before leaving `region`, and returns to it from outside.
template <int D>
[[nodiscard]] Steering<D> contain(const Mover<D>& self, const Region<D>& region, const Caution& caution = {});

}  // namespace ploy::steering
