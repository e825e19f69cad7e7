#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ploy/agent/agent.hpp"

namespace ploy {

/// Appends the agent's events as JSON, one object a line, each with `tick`, `agent` (which is `name`) and `event`.
void append_trace(std::string& trace, const Agent& agent, std::string_view name, std::int64_t tick);

/// One of the agent's events in a designer's words, such as "cancels `walk`: its part no longer enables it".
[[nodiscard]] std::string describe(const Agent& agent, const Event& event);

}  // namespace ploy
