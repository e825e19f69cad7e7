#pragma once

#include "agent_core.hpp"

// Keeps an agent in line with the world's things, and wakes only the goals that a change matters to.
namespace ploy::detail {

/// Keeps the thing that the agent is at its position, and their common facts equal.
void mirror(AgentCore& agent);

/// Takes in what has happened to things since it last did.
void watch_things(AgentCore& agent);

/// Puts the facts of a thing, and the counts that go with them, in the agent's state. False if it knows of none such.
bool bind_thing(AgentCore& agent, Thing thing, Point* position = nullptr);
/// The same for the thing of a run, if it has one. A run whose thing is gone is told so.
void bind_thing_of(AgentCore& agent, ActionChannel& run);

/// Gives the step's thing the facts that the agent's state has for it, but for those only predicted. Unless the step
/// `is_planned`, that is news to the agent's plan.
void write_to_thing(AgentCore& agent, const PlanStep& step, bool is_planned);

/// The nearest thing that the action can be done to now, or at.
[[nodiscard]] Thing nearest_thing_for(AgentCore& agent, ActionId action, ThingTypeId type);

}  // namespace ploy::detail
