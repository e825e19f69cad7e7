#pragma once

#include "mind.hpp"

namespace ploy::detail {

/// Lets the agent's controller start and cancel actions.
void control(Mind& mind);

}  // namespace ploy::detail
