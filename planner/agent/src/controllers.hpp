#pragma once

#include "mind.hpp"

namespace ploy::detail {

/// Puts the controller that the game has chosen in charge.
void hand_over(Mind& mind);
/// Lets the agent's controller start and cancel actions.
void control(Mind& mind);

}  // namespace ploy::detail
