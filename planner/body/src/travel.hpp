#pragma once

#include "ploy/body/context.hpp"

namespace ploy::body {

/// The room between the agent and a target: from edge to edge, or for a plain place from the agent's centre.
[[nodiscard]] float gap_to(const Context& context, const Sighting& target);

/// One tick of going round obstacles to a target, slowing as it gets there. It is done once the gap is at most
/// `within`, or as small as obstacles allow. It fails if there is no way, or the body cannot move.
[[nodiscard]] Outcome travel(Context& context, const Sighting& target, float within, float speed = unbounded);

}  // namespace ploy::body
