#pragma once

#include "mind.hpp"

// Choosing a goal and finding its plan. This touches only the agent and the workspace, and calls none of the game's
// code but its action rules, so agents can deliberate side by side.
namespace ploy::detail {

/// Looks at what has changed, and starts a round of deciding if that calls for a search.
void review(Mind& mind, Workspace& workspace);

/// Searches until the round ends or about `budget` nodes are used, and returns how many were.
NodeCount deliberate(Mind& mind, Workspace& workspace, NodeCount budget, bool build_tables);

/// Whether the rest of the plan still reaches its goal. Walks through it only if something has changed.
bool plan_still_works(Mind& mind, Workspace& workspace);

/// `cause` is for the cancel of its running action.
void abandon_goal(Mind& mind, Cause cause);
void forget_plan(Mind& mind);
/// Gives back the paused search, if there is one.
void drop_search(Mind& mind, Workspace& workspace);

}  // namespace ploy::detail
