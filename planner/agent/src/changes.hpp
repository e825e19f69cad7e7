#pragma once

#include "mind.hpp"

// Works out which goals a change matters to, so that the planner searches for no other.
namespace ploy::detail {

/// Whether a plan for the goal could have a use for the action. False if there is no goal.
[[nodiscard]] bool can_matter(const Mind& mind, ActionId action, GoalId goal);

void mark_stale(Mind& mind, GoalId goal);
void mark_all_stale(Mind& mind);
/// Marks the goals that care how the facts differ from those last seen.
void note_fact_changes(Mind& mind);
void note_action_changed(Mind& mind, ActionId action);
/// A target has appeared, gone, or become another thing.
void note_target_changed(Mind& mind, TargetId target);
void note_target_moved(Mind& mind, TargetId target);
/// The facts have changed exactly as the running step said that they would. The rest of a cheapest plan is still
/// cheapest then, and a goal that had no plan still has none.
void note_step_taken(Mind& mind);
/// Turns drift into staleness, if it has been long enough since the last time.
void release_drift(Mind& mind);

}  // namespace ploy::detail
