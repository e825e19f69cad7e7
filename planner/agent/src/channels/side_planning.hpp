#pragma once

#include "agent_core.hpp"

// What the planner controller does with an agent's spare channels: it starts later steps early, and works on lower
// goals. The agent has `sides`, and is in a tick.
namespace ploy::detail {

/// Moves the first run, which the plan no longer begins with, beside it until `use_spare_channels` has had a look.
void set_first_run_aside(AgentCore& agent);
/// For a plan whose first step has not started. If that runs beside already, it becomes the first run. True if the
/// step is still to be started, and nothing that it must wait for has its channels.
[[nodiscard]] bool may_start_first_step(AgentCore& agent);
/// Cancels the side runs that have lost their reason, and starts those that can.
void use_spare_channels(AgentCore& agent);

}  // namespace ploy::detail
