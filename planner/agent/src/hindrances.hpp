#pragma once

#include <string>

#include "ploy/agent/agent.hpp"

namespace ploy::detail {

/// For an event about a goal that has no plan, what now keeps the agent from it, such as "; `walk` is switched off".
[[nodiscard]] std::string hindrances_in_words(const Agent& agent, const Event& event);

}  // namespace ploy::detail
