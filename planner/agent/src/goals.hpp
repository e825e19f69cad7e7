#pragma once

#include "mind.hpp"

// Which goals the agent wants, and in what order.
namespace ploy::detail {

/// Brings each goal's standing up to date, and fills the workspace's `ranked`: the goals to work on or to hold, best
/// first.
void rank_candidates(Mind& mind, Workspace& workspace);

/// The query for a goal that `rank_candidates` has just listed. It borrows from the workspace.
[[nodiscard]] Query query_for(const Mind& mind, Workspace& workspace, GoalId goal);

/// The running step has committed, and so is left to finish although its goal is met or no longer wanted.
[[nodiscard]] bool follows_through(const Mind& mind);

/// Warns if the new plan leaves a met goal for the second time, having been called back to it.
void watch_for_loops(Mind& mind);

}  // namespace ploy::detail
