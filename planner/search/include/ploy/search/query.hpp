#pragma once

#include <array>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "ploy/model/check.hpp"
#include "ploy/search/domain.hpp"
#include "ploy/search/overlay.hpp"

namespace ploy {

/// x, y, z. Leave z at 0 in two dimensions.
using Point = std::array<double, 3>;

/// Where a target is when planning starts.
struct Place {
    enum class Status {
        /// Its actions apply, and cost no travel.
        unknown,
        at_position,
        /// There is no such thing, or it is claimed: its actions do not apply.
        missing,
    };
    Status status = Status::unknown;
    Point position{};
    bool operator==(const Place&) const = default;
};

/// The places of a Domain's targets as far as the file fixes them, which is those of kind `point`.
[[nodiscard]] std::vector<Place> fixed_places(const Domain& domain);

/// Makes a goal's priority `scale` times the file's, plus `extra`. Both are finite, and `scale` is not negative.
struct GoalWeight {
    double scale = 1;
    double extra = 0;
    bool operator==(const GoalWeight&) const = default;
};

/// What to search for. A search copies all that it needs from here when it starts.
struct Query {
    /// Empty for the Domain's initial state.
    StateView start;
    GoalId goal;
    /// With no goal, the conditions to plan for. Slower to start than a goal, and it allocates.
    std::span<const Expression> conditions;
    /// Goals that must stay met after every step.
    std::span<const GoalId> held;
    const Overlay* overlay = nullptr;
    /// Where the agent is, and each target by its id. Targets past the end are unknown.
    Point origin{};
    std::span<const Place> places;
    /// If set, the plan is the cheapest that uses this action before the goal is met.
    ActionId via;
    /// Expansions after which the search gives up as out of budget.
    NodeCount max_nodes = 1'000'000;
    /// From 1 up. The plan costs at most this many times the cheapest, and is usually found sooner.
    double weight = 1;
    /// Whether this search may spend what is left of its budget on building the Domain's heuristic tables, up to as
    /// much work as it took itself. Turn it off for searches that run side by side and must not affect each other, and
    /// call `Domain::prepare` between them.
    bool build_tables = true;
    /// Keeps every fact and every node, so that the search can be shown. Slower.
    bool observed = false;
    /// Where the choice of goal is left to `find_plan`, goals that it must neither choose nor hold.
    std::span<const GoalId> switched_off;
    /// By goal id, for `find_plan`'s choice of goal. Goals past the end keep the file's priority.
    std::span<const GoalWeight> goal_weights;
    /// `find_plan` and the explanations ask this every few milliseconds, and once it is true give up as out of budget.
    /// A `Search` does not: stop calling `run`.
    const std::function<bool()>* cancelled = nullptr;
};

struct Step {
    ActionId action;
    /// All that the step costs, travel and waiting included.
    double cost = 0;
    /// The part of `cost` that is travel to the action's target.
    double travel = 0;
    /// The part of `cost` that is waiting for the action's cooldown.
    double wait = 0;
    bool operator==(const Step&) const = default;
};

/// An action that was skipped because its arithmetic went wrong. `Domain::describe` gives a message for it.
struct Fault {
    ActionId action;
    Attempt attempt;
};

struct Plan {
    PlanStatus status = PlanStatus::no_plan;
    GoalId goal;
    double cost = 0;
    std::vector<Step> steps;
    NodeCount expanded = 0;
    /// The first fault that the search met.
    std::optional<Fault> fault;
};

/// Takes one step as a search would, with the query's overlay, places and held goals; `start` and `goal` are not
/// read. If the step can be taken, `after` becomes the next state and `position` the agent's next position.
/// `spent` is the cost of the steps before it, which shortens a wait.
[[nodiscard]] std::optional<Step> take_step(const Domain& domain, const Query& query, ActionId action, StateView state,
                                            State& after, Point& position, double spent = 0);

}  // namespace ploy
