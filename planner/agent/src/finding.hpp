#pragma once

#include "mind.hpp"

// What comes of one finished search.
namespace ploy::detail {

enum class Sequel : std::uint8_t {
    round_over,
    next_goal,
    /// The same goal is to be searched for from the state after the running action.
    second_try,
};

/// Whether a plan for the goal has to begin with the running action.
[[nodiscard]] bool must_follow_run(const Mind& mind, GoalId goal);

/// Adopts the search's plan, keeps the agent's own, or marks the goal as having none. `resumed` says that the search
/// began in an earlier turn, and so from an older state.
[[nodiscard]] Sequel take_finding(Mind& mind, Workspace& workspace, GoalId goal, const Plan& plan, bool resumed);

}  // namespace ploy::detail
