#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "ploy/explain/steps.hpp"
#include "ploy/model/result.hpp"
#include "ploy/search/plan.hpp"

/// Answers in a designer's words, with the ids and paths of what they mention. Each call takes the Query that
/// `find_plan` would, and runs searches of its own, which together expand about `max_nodes` for each goal.
namespace ploy::explain {

/// Names an agent that holds a claim, by `ThingClaim::holder`. Without it, or where it gives no name, a holder goes by
/// its name as a thing, or else is "another agent".
using HolderNames = std::function<std::string(Thing holder)>;

enum class Fate {
    chosen,
    met,
    /// Met, and no lower goal's plan may un-meet it.
    held,
    /// Its part's state does not enable it, or the query has it switched off.
    disabled,
    /// A `when` condition is false, or the agent knows of no thing that has this goal.
    not_wanted,
    no_plan,
    out_of_budget,
    /// A goal before it has a plan.
    outranked,
    /// The query has it as `taken` by others of the team.
    taken,
};

[[nodiscard]] std::string_view to_string(Fate fate);

struct GoalFate {
    GoalId goal;
    double priority = 0;
    Fate fate = Fate::outranked;
    /// Such as "not wanted: `hurt` is false".
    std::string message;
    /// The fact that decides it, where one does.
    FactId fact;
    /// The thing whose goal it is, if any.
    Thing thing = Thing::none;
    /// How many further things have this goal with this fate, and are not listed.
    std::size_t more = 0;
    /// What its plan costs, where one was found.
    std::optional<double> cost;
};

struct Choice {
    Plan plan;
    /// The wanted goals in the order in which they are tried, then the rest. Only the query's goal, if it has one.
    /// Of the things that have one goal with one fate, the first five are listed.
    std::vector<GoalFate> goals;
};

[[nodiscard]] Result<Choice> why_this_goal(const Domain& domain, const Query& query, const HolderNames& holders = {});

/// One line of a trace from a goal or an action down to what stops it.
struct Reason {
    std::string message;
    /// A line explains the nearest earlier line of smaller depth.
    std::size_t depth = 0;
    /// The fact that it is chiefly about, if any.
    FactId fact;
    /// The action that has this condition. None for a condition of the goal.
    ActionId action;
    /// The condition, effect or item in the document.
    Path path;
    /// It is a root cause.
    bool root = false;
    /// The one thing that it is about, if any.
    Thing thing = Thing::none;
};

/// A root cause.
struct Blocker {
    /// None where no fact is to blame, as for an action that is switched off.
    FactId fact;
    /// The whole chain of reasons from the goal to this cause.
    std::string message;
    Path path;
    /// The one thing that it is about, if any.
    Thing thing = Thing::none;
};

/// A change of facts, the agent's or things', after which a search found a plan.
struct Remedy {
    std::vector<Change> changes;
    Plan plan;
    /// It is proved that no change of fewer facts gives a plan, short of meeting the goal outright.
    bool smallest = false;
};

struct NoPlan {
    GoalId goal;
    std::vector<Reason> reasons;
    /// At most one for each fact.
    std::vector<Blocker> blockers;
    /// It meets the goal outright only if the query names the goal and no other change was found.
    std::optional<Remedy> remedy;
    /// The thing whose goal it is, if any.
    Thing thing = Thing::none;
};

/// Why the goal has no plan or, if the query leaves the choice to the agent, is not wanted. There are no reasons
/// where it has a plan or is met.
[[nodiscard]] Result<NoPlan> why_no_plan(const Domain& domain, const Query& query, GoalId goal);
[[nodiscard]] Result<NoPlan> why_no_plan(const Domain& domain, const Query& query, const ThingGoal& goal,
                                         const HolderNames& holders = {});

/// For a goal whose search has run out of budget, what could be changed in the file, as one or two sentences.
[[nodiscard]] std::string budget_advice(const Domain& domain, const Query& query, GoalId goal);

/// An agent's choice of goal and plan, and why other goals failed.
struct Explanation : Choice {
    /// For each goal that was tried and failed. If there is none and no plan either, for the goals that are not wanted.
    std::vector<NoPlan> failures;
};

[[nodiscard]] Result<Explanation> explain_choice(const Domain& domain, const Query& query,
                                                 const HolderNames& holders = {});

enum class Standing {
    in_plan,
    /// No state that the agent can reach allows it, or the agent may not use the thing or cannot get to it.
    never_applies,
    /// It does nothing for the goal, or there is no goal.
    no_use,
    /// No plan that uses it reaches the goal.
    dead_end,
    dearer,
    /// A plan that uses it costs the same.
    as_cheap,
    out_of_budget,
};

[[nodiscard]] std::string_view to_string(Standing standing);

struct WhyNot {
    Standing standing = Standing::no_use;
    std::string message;
    /// What the agent does.
    Plan plan;
    /// The best plan found that uses the action, where the agent has one without it.
    std::optional<Plan> alternative;
    /// How much more `alternative` costs than `plan`.
    double extra_cost = 0;
    /// What it needs that does not hold at the start.
    std::vector<Reason> unmet;
    /// Where it never applies, the trace to the root causes. For a dead end, the claim or the like that makes it one.
    std::vector<Reason> reasons;
    /// What the answer is about. Asked of a thing alone, it has the action that comes nearest to being used.
    ThingAction step;
    /// The part of `extra_cost` that is travel. It can be negative, or more than the whole.
    double extra_travel = 0;
};

/// Why the plan for the query's goal, or for the one that the agent chooses, does not use an action.
[[nodiscard]] Result<WhyNot> why_not(const Domain& domain, const Query& query, ActionId action);
/// The same for an action on one thing. With no thing it asks about any of the type, and with no action about anything
/// that can be done to the thing.
[[nodiscard]] Result<WhyNot> why_not(const Domain& domain, const Query& query, const ThingAction& step,
                                     const HolderNames& holders = {});

}  // namespace ploy::explain
