#pragma once

#include <span>
#include <string>
#include <vector>

#include "ploy/explain/steps.hpp"

/// A plan, one step at a time.
namespace ploy::explain {

/// One step with the states on either side of it.
struct WalkedStep {
    Step step;
    State before;
    State after;
    /// Where the agent is afterwards.
    Point position{};
    /// The cost of this step and all before it.
    double total = 0;
    /// False where a search would not take the step from `before`.
    bool applies = true;
};

/// Follows actions of this Domain from the query's start. One that does not apply, as a running action that has left
/// its preconditions behind, costs nothing and still has each effect that its fact can hold.
[[nodiscard]] std::vector<WalkedStep> walk(const Domain& domain, const Query& query, std::span<const ActionId> actions);
[[nodiscard]] std::vector<WalkedStep> walk(const Domain& domain, const Query& query, const Plan& plan);

/// Every fact whose value differs between two states, derived facts and stats included.
[[nodiscard]] std::vector<Change> differences(const Domain& domain, StateView from, StateView to);

/// One condition of an action or a goal, in one state.
struct Requirement {
    /// As written, after "while" for a `while` condition.
    std::string text;
    bool holds = false;
    /// What it reads, such as "`cells` is 2". Empty for a lone bool, whose value `holds` gives.
    std::string values;
    Path path;
};

/// For an action: that its part enables it, its preconditions, and its `while` conditions.
[[nodiscard]] std::vector<Requirement> requirements(const Domain& domain, ActionId action, StateView state);
[[nodiscard]] std::vector<Requirement> requirements(const Domain& domain, GoalId goal, StateView state);

}  // namespace ploy::explain
