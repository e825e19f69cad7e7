#pragma once

#include "goals/situation.hpp"

// Weighs what one search has found against the present, the agent's own plan and its running action.
namespace ploy::detail {

/// Costs that differ only by the order in which they were summed are equal.
[[nodiscard]] inline bool is_cheaper(double cost, double other) { return cost < other * (1 - 1e-9); }

/// The state that a search starts from.
enum class SearchStart : std::uint8_t {
    present,
    /// After the running action, which is bound to finish.
    after_run,
    /// The same, but to see whether finishing that action is as good as the workspace's `rival`, which drops it.
    second_try,
};

struct FinishedSearch {
    const Plan& plan;
    /// For the same goal, from the present.
    const Query& query;
    SearchStart start;
    /// It began in an earlier turn, and so from an older state.
    bool resumed;
    /// A plan for the goal has to begin with the running action.
    bool must_follow_run;
    /// The agent's plan, if that is for the same goal.
    std::span<const ThingAction> current;
};

enum class PlanChoice : std::uint8_t {
    /// Take the workspace's `steps`.
    adopt,
    keep,
    /// Search again, as `SearchStart::second_try`.
    second_try,
    /// What it found no longer works.
    outdated,
    no_plan,
};

[[nodiscard]] PlanChoice choose_plan(const Situation& agent, Workspace& workspace, const FinishedSearch& search);

}  // namespace ploy::detail
