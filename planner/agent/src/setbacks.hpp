#pragma once

#include "mind.hpp"

// Failures that count against one thing, so that a locked door does not keep an agent from the others.
// Each function needs the agent's Extras.
namespace ploy::detail {

inline constexpr std::size_t most_setbacks = 256;

enum class Blame : std::uint8_t {
    thing,
    /// It has failed on so many things in a row that the action may be at fault as well.
    action_too,
};

/// `first_wait` is the back-off after a first failure, and `now` the time of this one.
[[nodiscard]] Blame note_setback(Mind& mind, ActionId action, Thing thing, Cause cause, double first_wait, double now);
void note_success(Mind& mind, ActionId action, Thing thing);
/// Ends the back-offs that have run out.
void lift_setbacks(Mind& mind);
/// Leaves out of searches each action whose target is now a thing that it avoids, and lets the others back in.
void bar_actions(Mind& mind);

/// Whether the agent would rather have another thing for the target.
[[nodiscard]] bool passes_over(const Mind& mind, TargetId target, Thing thing);
[[nodiscard]] bool passes_over_any(const Mind& mind, TargetId target);
/// For when every thing has had its turn. False if that changes nothing.
bool begin_new_turns(Mind& mind, TargetId target);

}  // namespace ploy::detail
