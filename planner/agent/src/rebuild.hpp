#pragma once

#include "mind.hpp"

namespace ploy::detail {

/// Moves the agent to its `next_blueprint`, with all that still exists there. Needs the agent's Frame.
void rebuild(Mind& mind);

}  // namespace ploy::detail
