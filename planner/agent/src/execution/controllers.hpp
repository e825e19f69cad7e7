#pragma once

#include "agent_core.hpp"

namespace ploy::detail {

/// Puts the controller that the game has chosen in charge.
void hand_over(AgentCore& agent);
/// Lets the agent's controller start and cancel actions.
void control(AgentCore& agent);

}  // namespace ploy::detail
