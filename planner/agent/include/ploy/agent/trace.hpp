#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "ploy/agent/agent.hpp"

namespace ploy {

/// Where the names of things come from. Without one, a step goes by its type, as in `mine.dig`.
struct ThingNames {
    ThingNames(const Things* known = nullptr) : things(known) {}

    const Things* things;
    /// For agents that hold claims, by the game's handles. Without it they go by their things' names, if they have any.
    std::function<std::string(Thing)> holder;
};

/// Appends the agent's events as JSON, one object a line, each with `tick`, `agent` (which is `name`) and `event`.
void append_trace(std::string& trace, const Agent& agent, std::string_view name, std::int64_t tick,
                  const ThingNames& names = {});

/// One of the agent's events in a designer's words, such as "cancels `walk`: its part no longer enables it".
[[nodiscard]] std::string describe(const Agent& agent, const Event& event, const ThingNames& names = {});

}  // namespace ploy
