#pragma once

#include "execution/action_hub.hpp"

// Shares an agent's channels among its runs, whichever controller decides. The agent has `sides`, and is in a tick.
namespace ploy::detail {

[[nodiscard]] bool clashes(const AgentParts& agent, const ThingAction& step, const ActionChannel& run);
/// Cancels each run that has a channel which the step needs.
void make_way(AgentCore& agent, const ThingAction& step);
/// Starts the step beside the agent's first run, if it applies. Its channels must be free.
bool start_beside(AgentCore& agent, const ThingAction& step, const ThingGoal& goal, bool is_early_step);
/// Trades the run's place with the agent's first.
void swap_with_first(AgentCore& agent, SideRun& run);

// Each does to every side run what ActionHub does to one.
void watch_side_runs(AgentCore& agent);
void cancel_side_runs(AgentCore& agent, Cause cause);
/// `reports` are this agent's.
void advance_side_runs(AgentCore& agent, std::span<const SideReport> reports);
void commit_side_run(AgentCore& agent, std::uint32_t serial);

}  // namespace ploy::detail
