#pragma once

#include "agent_core.hpp"

// Carrying an agent over to another Domain. It goes through the agent's fields by name, as a save does.
namespace ploy::detail {

/// Moves the agent to its `next` Blueprint, with all that still exists there. Needs the agent's Frame.
void rebuild(AgentCore& agent);

/// Makes whole an agent whose fields have just been read, with the rules of `lender`.
/// Gives an action for which `lender` has no rule, or the invalid id.
ActionId complete_after_reading(AgentParts& agent, const AgentParts& lender);

}  // namespace ploy::detail
