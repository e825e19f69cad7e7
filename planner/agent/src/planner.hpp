#pragma once

#include "mind.hpp"

// The planner as a controller of the hub: it passes on what deliberation has decided.
namespace ploy::detail {

/// Whether `review` has anything to look at.
[[nodiscard]] inline bool review_due(const Mind& mind) {
    return mind.thought.changed || mind.time >= mind.thought.wake_at;
}

/// Finishes deciding with what is left of the Frame's budget, and starts the plan's next step.
void control_by_plan(Mind& mind);
/// Called by the hub as an action ends, before its stop.
void note_run_ended(Mind& mind, Ending ending);
/// Called by the hub when something may now cut in on the running action.
void note_run_unlocked(Mind& mind);
/// Forgets the goal, the plan and any round under way.
void reset_planner(Mind& mind);

}  // namespace ploy::detail
