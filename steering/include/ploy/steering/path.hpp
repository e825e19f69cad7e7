#pragma once

#include <cstdint>

#include "ploy/steering/motion.hpp"

namespace ploy::steering {

struct PathSettings {
    float speed = full_speed;  ///< Units/s.
    /// How far along the path it aims. More cuts corners; less hugs the line.
    float look_ahead = 1;
    /// Above 0, it steers by where it will be in this many seconds, and so turns before a corner, not after.
    float prediction = 0;
    /// The last point leads back to the first, and the path is joined where it is nearest.
    bool loop = false;
};

/// How far along a path a body has come, so that a path may cross itself. Reset it when the path changes.
struct PathProgress {
    std::uint32_t segment = 0;
    bool started = false;
    /// The length still to go. On a loop, that of this lap.
    float remaining = 0;
    bool operator==(const PathProgress&) const = default;
};

/// Follows the line through `points`, and comes to rest on the last.
template <int D>
[[nodiscard]] Steering<D> follow_path(const Mover<D>& self, SpanOf<const Vec<D>> points, PathProgress& progress,
                                      const PathSettings& settings = {});

}  // namespace ploy::steering
