#pragma once

#include "ploy/agent/controller.hpp"
#include "ploy/agent/strategy.hpp"
#include "ploy/agent/target.hpp"

namespace ploy {

/// Tells agents where they and their targets are. It is called only on the thread that ticks them.
class TargetSource {
public:
    TargetSource() = default;
    TargetSource(const TargetSource&) = default;
    TargetSource& operator=(const TargetSource&) = default;
    virtual ~TargetSource() = default;

    /// Asked each tick if the Domain has targets. By default, what `Agent::set_position` was given.
    [[nodiscard]] virtual Point position(const Agent& agent);
    /// Asked each tick for each target. By default, `request.last`.
    [[nodiscard]] virtual Target resolve(const Agent& agent, const TargetRequest& request);
};

/// An agent's world, lent to it for one tick so that the agent holds no pointer to it. One Host can serve many
/// agents, and tell them apart by `Agent::thing`. It is called only on the thread that calls `tick`.
class Host : public TargetSource {
public:
    // These run `idle` and every action that has no binding, just as a Strategy does.
    virtual void start(ActionContext& context);
    /// By default an action without `do` lasts for its `duration`, and one with a `do` fails for want of a strategy.
    [[nodiscard]] virtual Progress run(ActionContext& context);
    virtual void stop(ActionContext& context, Ending ending);

    /// Controls an agent whose controller is the game's, and has no binding. By default, starts nothing.
    virtual void control(Hub& hub);
};

}  // namespace ploy
