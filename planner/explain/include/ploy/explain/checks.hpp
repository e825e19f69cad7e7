#pragma once

#include <span>
#include <string>
#include <vector>

#include "ploy/model/document.hpp"
#include "ploy/model/result.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::explain {

/// An agent in a given state, with a goal or the choice of one. It owns the data that its Query points to.
struct Situation {
    /// The initial state, with the places that the file fixes.
    explicit Situation(Domain agent);

    Domain domain;
    State start;
    GoalId goal;
    std::vector<Place> places;
    /// What it plans among, and from where.
    std::optional<Things> things;
    Point position{};
    Thing goal_thing = Thing::none;

    /// A fact of the agent's or, as in `north.ore`, of a thing's.
    Result<> set(const model::Assignment& assignment);
    /// By a name such as `win` or `grey.kill`.
    Result<> choose_goal(std::string_view name);

    /// With an agent's budget. Valid while this situation exists and is not moved.
    [[nodiscard]] Query query() const;
};

/// What a check asks about. `domains` holds one for each of the file's agents, as `validate` gives them.
/// `things` are those of the scene that it is `in`, if it is in one.
[[nodiscard]] Result<Situation> situation_of(std::span<const Domain> domains, const model::Check& check,
                                             const Things* things = nullptr);

/// One key of `expect` that did not come true, with both sides in words.
struct Mismatch {
    std::string key;
    std::string expected;
    std::string actual;
};

struct CheckResult {
    Plan plan;
    std::vector<Mismatch> mismatches;
    /// It has failed, but might pass with a larger budget.
    bool out_of_budget = false;

    [[nodiscard]] bool passed() const { return mismatches.empty(); }
    /// "expected cost 5, got 7", and so on for each mismatch.
    [[nodiscard]] std::string message() const;
};

/// Plans and compares. A check that names no `status` expects a plan, proved cheapest or not. Its `steps` may be any
/// plan that costs the same, since nothing fixes which of two equal plans a search finds. `cancelled` is as in `Query`.
[[nodiscard]] Result<CheckResult> run_check(std::span<const Domain> domains, const model::Check& check,
                                            NodeCount max_nodes = agent_max_nodes,
                                            const std::function<bool()>* cancelled = nullptr,
                                            const Things* things = nullptr);

}  // namespace ploy::explain
