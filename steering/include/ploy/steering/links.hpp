#pragma once

#include <cstddef>

#include "ploy/steering/obstacle.hpp"

namespace ploy::steering {

/// Makes the world solid to a chain or a tail, by any kind of collision. `position(i)` gives a joint, of which 0 is the
/// head. `slide(i, body, from)` does as `keep_out` for a ball that has come from its leader, and may set its radius.
/// `displace(i, to)` moves the joint.
///
/// Each joint slides out from its leader, and not from where it was. So no link can cross a wall, or snag and stretch.
template <int D>
void keep_links_out(std::size_t joints, const auto& position, const auto& slide, const auto& displace) {
    Vec<D> leader_before = joints > 0 ? position(0) : Vec<D>(0.0F);
    for (std::size_t i = 1; i < joints; ++i) {
        const Vec<D> leader = position(i - 1);
        const Vec<D> before = position(i);
        Body<D> ball{.position = before};
        if (leader != leader_before)
            ball.position = leader + truncate(before - leader, distance(before, leader_before));
        slide(i, ball, leader);
        if (ball.position != before) displace(i, ball.position);
        leader_before = before;
    }
}

/// The same against these obstacles, for joints of one radius.
template <int D>
void keep_links_out(std::size_t joints, const auto& position, Obstacles<D> obstacles, float radius,
                    const auto& displace) {
    const auto slide = [&](std::size_t /*joint*/, Body<D>& ball, Vec<D> from) {
        ball.radius = radius;
        keep_out<D>(ball, from, obstacles);
    };
    keep_links_out<D>(joints, position, slide, displace);
}

}  // namespace ploy::steering
