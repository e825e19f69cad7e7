#pragma once

#include <optional>
#include <span>

#include "mind.hpp"

// Trying a plan against the present facts, without a search.
namespace ploy::detail {

/// A query for the agent as it is now, with no goal yet. It borrows from the workspace.
[[nodiscard]] Query present_query(const Mind& mind, Workspace& workspace);

/// Writes one effect into `after`, unless its value is undefined or out of range.
bool try_effect(const Domain& domain, const EffectInfo& effect, StateView before, State& after);

/// Sets `after` and `position` to what they should be once the running action has finished.
void project_run(const Mind& mind, State& after, Point& position);

/// What the steps cost from the present, or nothing if they do not reach the query's goal. A first step that is
/// already running is not asked for its preconditions again.
[[nodiscard]] std::optional<double> price_plan(const Mind& mind, Workspace& workspace, const Query& query,
                                               std::span<const ActionId> steps);

}  // namespace ploy::detail
