#pragma once

#include "agent_core.hpp"

namespace ploy::detail {

/// Goes down the ranking in the ChannelWorkspace. It marks as kept each side run that still serves its goal and does no
/// harm, and starts the first step of each lower goal that has a plan on the channels that are left.
void work_on_lower_goals(AgentCore& agent);

}  // namespace ploy::detail
