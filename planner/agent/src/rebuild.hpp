#pragma once

#include <string>

#include "agent_core.hpp"
#include "ploy/search/domain.hpp"

// Carrying an agent over to another Domain. It goes through the agent's fields by name, as a save does.
namespace ploy::detail {

/// Moves the agent to its `next` Blueprint, with all that still exists there. Needs the agent's Frame.
void rebuild(AgentCore& agent);

/// Makes whole an agent whose fields have just been read, with the rules of `lender`.
/// Gives an action for which `lender` has no rule, or the invalid id.
ActionId complete_after_reading(AgentParts& agent, const AgentParts& lender);

/// Spells out, by name, all that a search for the goal depends on. If two Domains give the same text, a plan or the
/// lack of one carries over from one to the other.
[[nodiscard]] std::string problem_text(const Domain& domain, StateView state, GoalId goal);

}  // namespace ploy::detail
