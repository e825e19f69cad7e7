#pragma once

#include "mind.hpp"

// The action hub: the one place where strategies start and stop, whichever controller decides. Each function needs
// the agent's Frame, and may call the game's code.
namespace ploy::detail {

/// Whether the action could start now if nothing were running and it were not cooling.
[[nodiscard]] bool applies_now(Mind& mind, ActionId action);
/// Starts the action if it applies, and is false otherwise. Nothing but `idle` may be running.
bool start_action(Mind& mind, ActionId action, bool in_plan);
void start_idle(Mind& mind);
/// Cancels whatever runs, interruptible or not.
void cancel_run(Mind& mind, Cause cause);
/// Cancels the running action if it may not go on.
void watch_run(Mind& mind);
/// Gives whatever runs its tick.
void advance_run(Mind& mind);
/// The running strategy's own say on whether anything may cut in.
void lock_run(Mind& mind, bool locked);
/// Applies the running action's effects, once.
bool commit_run(Mind& mind);

}  // namespace ploy::detail
