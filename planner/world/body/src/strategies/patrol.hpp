#pragma once

#include "ploy/body/library.hpp"

namespace ploy::body {

inline constexpr Tag patrol_batch_key("patrol");

/// Sets each patroller's `allowed_speed`, so that those on one route spread out along it.
[[nodiscard]] Batch patrol_spacing();

/// Why no agent can walk the route, or empty.
[[nodiscard]] std::string_view fault_in(const PatrolRoute& route);

}  // namespace ploy::body
