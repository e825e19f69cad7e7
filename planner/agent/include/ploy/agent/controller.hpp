#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "ploy/agent/target.hpp"
#include "ploy/model/registry.hpp"

namespace ploy {

class Agent;

/// What decides which action runs.
enum class ControllerKind : std::uint8_t {
    /// Chooses a goal and plans for it.
    planner,
    /// Runs the first action of a list that can start, cutting in on any later one.
    priority,
    /// Runs what `Agent::request` asks for.
    player,
    /// Calls the game's own Controller, or else `Host::control`, each tick.
    game,
};

/// The action hub as a controller sees it. Valid during one call.
class Hub {
public:
    explicit Hub(detail::AgentCore& core) : core_(&core) {}

    [[nodiscard]] Agent& agent() const;
    /// Whether the action applies, has its target, is neither cooling nor backed off from, and would not cut in on
    /// itself or on an uninterruptible action.
    [[nodiscard]] bool can_start(ActionId action) const;
    /// If the action can start, cancels whatever runs and starts it.
    bool start(ActionId action);
    /// Cancels the running action, and is false if there is none or it is uninterruptible.
    bool cancel();

private:
    detail::AgentCore* core_;
};

using Controller = std::function<void(Hub&)>;

/// Describes `planner`, `priority`, `player` and `game`, to be added to a Registry.
[[nodiscard]] std::vector<ComponentSpec> controller_specs();

}  // namespace ploy
