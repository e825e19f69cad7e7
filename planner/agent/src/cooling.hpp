#pragma once

#include "mind.hpp"

// Cooldowns. An action's record says when it is ready, and the overlay tells searches how long that is from now.
namespace ploy::detail {

[[nodiscard]] double cooldown_left(const Mind& mind, ActionId action);
/// For an action that ended at the time `now`.
void start_cooldown(Mind& mind, ActionId action, double now);
/// Fills the overlay's waits from the records, after those have been carried over or read.
void list_waits(Mind& mind);
/// Follows a step of the agent's clock.
void count_down(Mind& mind);

/// Whether a wait could change which plan for the goal is cheapest.
[[nodiscard]] bool waits_matter(const Mind& mind, GoalId goal);
/// Whether the plan was chosen under waits that are now shorter, or has a step that is cooling.
[[nodiscard]] bool waits_have_changed(const Mind& mind);

}  // namespace ploy::detail
