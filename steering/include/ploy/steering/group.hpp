#pragma once

#include <cstddef>
#include <limits>
#include <span>

#include "ploy/steering/body.hpp"

/// Behaviours among a few other bodies. They look at each one, so for hundreds use a flock or a crowd.
namespace ploy::steering {

template <int D>
struct Group {
    std::span<const Body<D>> bodies;
    /// The mover's own place in `bodies`, which is skipped. Two bodies on one point part by their order here.
    std::size_t own = (std::numeric_limits<std::size_t>::max)();
};

/// Which bodies count as neighbours.
struct View {
    float range = 5;
    /// The cosine of the angle off the mover's course up to which it sees. -1 is all round.
    float cosine = -1;
};

/// Pushes away from bodies whose surface is within `margin` of its own, at full strength once they touch.
template <int D>
[[nodiscard]] Steering<D> separation(const Mover<D>& self, const Group<D>& group, float margin = 0.5F);
/// Matches the neighbours' mean velocity.
template <int D>
[[nodiscard]] Steering<D> alignment(const Mover<D>& self, const Group<D>& group, const View& view = {});
/// Pulls towards the neighbours' centre, more strongly the further off it is.
template <int D>
[[nodiscard]] Steering<D> cohesion(const Mover<D>& self, const Group<D>& group, const View& view = {});

}  // namespace ploy::steering
