#pragma once

#include "mind.hpp"

// What the hub remembers of each action between its runs: back-offs, tries and the game's switches.
namespace ploy::detail {

/// Whether the record says no more than having none would.
[[nodiscard]] bool is_spent(const ActionRecord& record, double now);
[[nodiscard]] const ActionRecord* find_record(const Mind& mind, ActionId action);
/// Makes the record if there is none. The reference lasts until the next call.
ActionRecord& record_of(Mind& mind, ActionId action);
/// Brings the overlay, and so the searches, into line with the record.
void apply_record(Mind& mind, const ActionRecord& record);

/// Avoids an action that failed at the time `now`, for longer with each failure in a row: on that thing, if it was
/// done to one, and else altogether.
void back_off(Mind& mind, ActionId action, Thing thing, Cause cause, double now);
void forgive(Mind& mind, ActionId action, Thing thing);
/// Allows again the actions whose back-off has run out, or whose `while` conditions hold again.
void lift_back_offs(Mind& mind);

/// Notes, as an action with `max_tries` starts, what it predicts. `after` is the state that it would give.
void note_predictions(Mind& mind, ActionId action, StateView after);
/// Counts a try against the action that finished last tick, if its predictions have not come true.
void judge_predictions(Mind& mind);

}  // namespace ploy::detail
