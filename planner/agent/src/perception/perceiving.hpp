#pragma once

#include "agent_core.hpp"

// Keeps an agent's facts, targets and things in line with its memory. Each of these needs `agent.perceiver`.
namespace ploy::detail {

[[nodiscard]] inline Memories::Reporter reporter_of(AgentParts& agent) { return {agent.domain(), agent.events}; }

/// Gives an agent that remembers a sign, which has been checked.
void take_sign(AgentParts& agent, Stimulus stimulus);
void take_word(AgentParts& agent, std::span<const Memory> told);

/// Its part of a tick's `perceive`.
void update_memory(AgentCore& agent);
/// Nothing for a target that is not `last_known`.
[[nodiscard]] std::optional<Target> recall_target(AgentCore& agent, TargetId id);
/// As an action's effects apply: its noise, its telling, and the end of its search at one spot.
void sound_off(AgentCore& agent, ActionId action);
/// Whether the agent has gone to where it remembers a thing, and that has since left. It then stops planning with it.
[[nodiscard]] bool finds_it_gone(AgentCore& agent, const PlanStep& step);

/// Brings the beliefs up to date, and wakes the goals if they have changed.
void update_beliefs(AgentCore& agent);

}  // namespace ploy::detail
