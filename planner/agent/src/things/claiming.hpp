#pragma once

#include "agent_core.hpp"

// What an agent reserves of the things that it has chosen: the stocks that its plan will use, and a seat at the thing
// that it works at. Nothing keeps another agent from a thing while it is only on the way there.
namespace ploy::detail {

/// Works out again what the plan and the running action need, if they have changed. False if the plan is new and counts
/// on what another agent has claimed since it was searched for.
bool settle_thing_claims(AgentCore& agent);

/// Brings its claims into a tick.
void list_thing_claims(AgentCore& agent, Reservations& reservations);

/// The claim of an agent that leaves no room for the step. Null if there is room, or it needs none.
[[nodiscard]] const ThingClaim* lack_of_room(const AgentCore& agent, const ThingAction& step);

/// For a running action, as its work begins. False if there is no room.
bool take_seat(AgentCore& agent, const ActionChannel& run);

/// Whether it has got to the step's thing, found no room, and must still wait.
[[nodiscard]] bool awaits_room(const AgentCore& agent, const ThingAction& step);

/// Has it search again if a queue has formed at its thing, or a claim that left a goal without a plan has gone.
void watch_claims(AgentCore& agent);
/// Whether that has to look at those of others.
[[nodiscard]] bool heeds_claims(const AgentCore& agent);

}  // namespace ploy::detail
