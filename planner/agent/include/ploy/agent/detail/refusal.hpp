#pragma once

#include "ploy/agent/agent.hpp"

namespace ploy::detail {

/// Has the agent report an error as its own refusal, for a layer that checks a call before the agent sees it.
Result<> noted(Agent& agent, Result<> result);
/// Why `ActionContext::fail` would refuse the cause.
[[nodiscard]] Result<> check_failure(Cause cause);

}  // namespace ploy::detail
