#pragma once

#include "ploy/body/context.hpp"

// Noticing that a movement gets nowhere.
namespace ploy::body {

/// Seconds without progress after which a movement fails, unless its file says otherwise.
inline constexpr float usual_patience = 5;

/// Says that in this tick the agent is trying to get nearer `waypoint`, at up to `speed`.
void head_for(Context& context, Vec waypoint, float speed);
/// Once the body has moved, measures what came of that.
void measure_headway(Physique& self, float dt);

/// Seconds by which it has been stalled for longer than its own limits explain. Negative until then.
[[nodiscard]] float seconds_hindered(const Physique& self);
/// Whether it has waited in vain for `patience` seconds, besides the time that it takes to turn round.
[[nodiscard]] bool is_stuck(const Context& context, float patience);

/// A gap of this many units counts as none, since rounding may never close it.
[[nodiscard]] float least_gap(Vec position);

}  // namespace ploy::body
