#pragma once

#include "agent_core.hpp"

// Keeps an agent's targets and claims in line with the world, and tells its other parts what has changed.
namespace ploy::detail {

void update_target(AgentParts& agent, TargetId id, const Target& target);
/// Asks where the agent is, and how it measures distances.
void find_position(AgentCore& agent);
/// Asks where its targets are, and looks up which of those others have claimed.
void locate(AgentCore& agent);
/// Whether that has to look at the claims of others. The agent must have `targets`.
[[nodiscard]] bool claims_targets(const AgentCore& agent);
/// Whether the action's target, if it has one, is there to be had.
[[nodiscard]] bool target_available(const AgentCore& agent, ActionId action);
/// Claims what the running action and the next step need, and lets the rest go. False if another agent was first.
bool settle_claims(AgentCore& agent);
/// Where the run's action happens, or the one that has just ended.
[[nodiscard]] Target running_target(const AgentParts& agent, const ActionChannel& run);

}  // namespace ploy::detail
