#pragma once

#include <optional>

#include "ploy/steering/motion.hpp"
#include "ploy/steering/obstacle.hpp"

/// Behaviours that hold a place relative to other bodies.
namespace ploy::steering {

/// Stays between `nearest` and `furthest` from `other`, centre to centre, and rests while it is.
template <int D>
[[nodiscard]] Steering<D> keep_distance(const Mover<D>& self, const Body<D>& other, float nearest, float furthest);

struct OrbitSettings {
    float radius = 3;
    /// Units/s. It is lowered to what the body's acceleration can hold on the circle.
    float speed = full_speed;
    bool clockwise = false;
    /// In 3D, what the circle is at right angles to.
    Vec3 axis{0, 0, 1};
};

template <int D>
[[nodiscard]] Steering<D> orbit(const Mover<D>& self, const Body<D>& centre, const OrbitSettings& settings = {});

/// `offset` is in the leader's frame: ahead, to its left, and above it.
template <int D>
[[nodiscard]] Vec<D> formation_place(const Body<D>& leader, Vec<D> offset);
/// Holds that place.
template <int D>
[[nodiscard]] Steering<D> offset_pursuit(const Mover<D>& self, const Body<D>& leader, Vec<D> offset);
/// Trails `behind` the leader, and first steps out of its way if it stands in it.
template <int D>
[[nodiscard]] Steering<D> follow_leader(const Mover<D>& self, const Body<D>& leader, float behind = 2);

/// Stays on the line between two bodies, `share` of the way from the first.
template <int D>
[[nodiscard]] Steering<D> interpose(const Mover<D>& self, const Body<D>& first, const Body<D>& second,
                                    float share = 0.5F);

/// The nearest place where `body` would have an obstacle between itself and `threat`, `margin` clear of it.
template <int D>
[[nodiscard]] std::optional<Vec<D>> hiding_place(const Body<D>& body, Vec<D> threat, Obstacles<D> obstacles,
                                                 float margin = 0.5F);
/// Goes round the cover to the `hiding_place`, or evades where there is none.
template <int D>
[[nodiscard]] Steering<D> hide(const Mover<D>& self, const Body<D>& threat, Obstacles<D> obstacles,
                               float margin = 0.5F);

}  // namespace ploy::steering
