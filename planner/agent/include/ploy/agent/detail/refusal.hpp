#pragma once

#include "ploy/agent/agent.hpp"
#include "ploy/model/result.hpp"
#include "ploy/search/detail/things_data.hpp"
#include "ploy/search/plan.hpp"

// Checks on what a game passes, shared by the agent and the recorder.
namespace ploy::detail {

[[nodiscard]] Result<> check_time_step(double dt);

/// Has the agent report an error as its own refusal, for a layer that checks a call before the agent sees it.
Result<> noted(Agent& agent, Result<> result);
/// Why `ActionContext::fail` would refuse the cause.
[[nodiscard]] Result<> check_failure(Cause cause);

}  // namespace ploy::detail
