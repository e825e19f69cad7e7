#pragma once

#include "ploy/body/context.hpp"

namespace ploy::body {

/// For a strategy that steers straight for a place that it wants to hold. It gives `push`, that strategy's own
/// acceleration, until an obstacle has stalled the agent. Then it finds a way round, to as near `station` as it can
/// get.
[[nodiscard]] std::optional<Vec> keep_station(Context& context, Vec station, std::optional<Vec> push, float speed);

}  // namespace ploy::body
