#pragma once

#include <span>
#include <string>
#include <vector>

#include "ploy/search/plan.hpp"
#include "ploy/search/runs.hpp"

namespace ploy::explain {

/// A fact going from one value to another. Values are as `Domain::get` gives them.
struct Change {
    FactId fact;
    double from = 0;
    double to = 0;
    /// Whose fact it is, if not the agent's.
    Thing thing = Thing::none;
    bool operator==(const Change&) const = default;
};

/// For each step of a plan that was found for this query, the stored facts and slots that it changes.
[[nodiscard]] std::vector<std::vector<Change>> changes_by_step(const Domain& domain, const Query& query,
                                                               const Plan& plan);

/// A warning for each action that is passed over because it divides by zero, overflows or has a negative cost,
/// either in the query's start or where the plan's search met it. Each has the path of the expression at fault.
[[nodiscard]] Diagnostics arithmetic_faults(const Domain& domain, const Query& query, const Plan& plan);

/// A warning for each action of the plan whose `while` condition is false where it would start. The planner reads only
/// preconditions, so it plans a step that an agent cannot run.
[[nodiscard]] Diagnostics doomed_steps(const Domain& domain, const Query& query, const Plan& plan);

/// A fact's value as a file would write it.
[[nodiscard]] std::string value_text(const Domain& domain, FactId fact, double value);

/// Such as `north.ore`, for the fact of a thing. `things` may be null.
[[nodiscard]] std::string fact_name(const Domain& domain, const Things* things, FactId fact, Thing thing);

/// "12", or for an approximate plan "12 (the cheapest is at least 10)".
[[nodiscard]] std::string cost_text(const Plan& plan);

// A plan, one step at a time.

/// One step with the states on either side of it. Both have the facts of its thing bound, as the plan has left them.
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
[[nodiscard]] std::vector<WalkedStep> walk(const Domain& domain, const Query& query,
                                           std::span<const ThingAction> steps);
[[nodiscard]] std::vector<WalkedStep> walk(const Domain& domain, const Query& query, const Plan& plan);

/// A run of walked steps as one: from the state before its first to that after its last, with their costs summed.
[[nodiscard]] WalkedStep fold(std::span<const WalkedStep> steps, const StepRun& run);

/// The facts that the step's effects have changed.
[[nodiscard]] std::vector<Change> changes_of(const Domain& domain, const WalkedStep& step);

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
/// The same with the thing's name in the place of its type's. The state must have that thing's facts bound.
[[nodiscard]] std::vector<Requirement> requirements(const Domain& domain, const Things* things, const ThingAction& step,
                                                    StateView state);
[[nodiscard]] std::vector<Requirement> requirements(const Domain& domain, const Things* things, const ThingGoal& goal,
                                                    StateView state);

/// The state after these steps, with its counts up to date and the facts of `thing` bound, such as the goal's.
[[nodiscard]] State state_after(const Domain& domain, const Query& query, std::span<const WalkedStep> steps,
                                Thing thing);

}  // namespace ploy::explain
