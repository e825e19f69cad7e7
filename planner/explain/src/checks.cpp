#include "ploy/explain/checks.hpp"

#include <algorithm>

#include "common.hpp"
#include "ploy/core/text.hpp"

namespace ploy::explain {
namespace {

/// An expected cost is often copied from output that is rounded to six digits.
constexpr double written_cost_tolerance = 5e-6;

std::string in_order(std::span<const std::string> names) {
    return names.empty() ? "none" : text::join(names, ", ", text::quote);
}

bool is_as_good(const Situation& situation, const Plan& plan, std::span<const std::string> steps) {
    std::vector<ActionId> actions;
    for (const std::string& name : steps) {
        const auto action = situation.domain.find_action(name);
        if (!action) return false;
        actions.push_back(*action);
    }
    const detail::GoalQuery query(situation.domain, situation.query(), plan.goal);
    const auto cost = detail::replay(situation.domain, query, actions);
    return cost && detail::same_cost(*cost, plan.cost);
}

std::vector<Mismatch> compare(const Situation& situation, const Plan& plan, const model::Expectation& expect) {
    const Domain& domain = situation.domain;
    const PlanStatus status = expect.status.value_or(PlanStatus::found);
    if (expect.status ? plan.status != status : !plan.reaches_goal()) {
        return {{"status", std::string(to_string(status)), std::string(to_string(plan.status))}};
    }
    std::vector<Mismatch> mismatches;
    const bool found = plan.reaches_goal();
    if (expect.goal && (!plan.goal.valid() || domain[plan.goal].name != *expect.goal)) {
        mismatches.push_back(
            {"goal", text::quote(*expect.goal), plan.goal.valid() ? text::quote(domain[plan.goal].name) : "none"});
    }
    if (expect.cost && !(found && detail::same_cost(plan.cost, *expect.cost, written_cost_tolerance))) {
        mismatches.push_back({"cost", text::number(*expect.cost), found ? cost_text(plan) : "no plan"});
    }
    std::vector<std::string> steps;
    steps.reserve(plan.steps.size());
    for (const Step& step : plan.steps) steps.push_back(domain[step.action].name);
    if (expect.steps && steps != *expect.steps && !(found && is_as_good(situation, plan, *expect.steps))) {
        mismatches.push_back({"steps", in_order(*expect.steps), in_order(steps)});
    }
    return mismatches;
}

bool may_pass_with_more_budget(const Plan& plan, const model::Expectation& expect) {
    if (plan.status != PlanStatus::approximate) return plan.status == PlanStatus::out_of_budget;
    if (expect.status.value_or(PlanStatus::found) != PlanStatus::found) return false;
    const double slack = 1 + written_cost_tolerance;
    return !expect.cost || (*expect.cost * slack >= plan.lower_bound && *expect.cost <= plan.cost * slack);
}

}  // namespace

Situation::Situation(Domain agent)
    : domain(std::move(agent)), start(domain.initial_state()), places(fixed_places(domain)) {}

Query Situation::query() const {
    return {.start = start, .goal = goal, .places = places, .max_nodes = agent_max_nodes};
}

Result<Situation> situation_of(std::span<const Domain> domains, const model::Check& check) {
    if (check.scene) return Error(text::quote(check.name) + " is about a scene, so `SceneChecks` must run it");
    const auto domain = std::ranges::find_if(
        domains, [&](const Domain& one) { return !check.agent || one.agent().name == *check.agent; });
    if (domain == domains.end()) return Error("there is no agent " + text::quote(check.agent.value_or("")));

    Situation situation(*domain);
    for (const model::Assignment& assignment : check.set) {
        if (const auto done = domain->set(situation.start, assignment); !done) return done.error();
    }
    if (check.goal) {
        const auto goal = domain->find_goal(*check.goal);
        if (!goal) return goal.error();
        situation.goal = *goal;
    }
    return situation;
}

std::string CheckResult::message() const {
    return text::join(mismatches, "; ", [](const Mismatch& one) {
        return "expected " + one.key + ' ' + one.expected + ", got " + one.actual;
    });
}

Result<CheckResult> run_check(std::span<const Domain> domains, const model::Check& check, NodeCount max_nodes,
                              const std::function<bool()>* cancelled) {
    const auto situation = situation_of(domains, check);
    if (!situation) return situation.error();
    Query query = situation->query();
    query.max_nodes = max_nodes;
    query.cancelled = cancelled;
    const auto plan = find_plan(situation->domain, query);
    if (!plan) return plan.error();
    const model::Expectation expect = check.expect.value_or(model::Expectation());
    CheckResult result{*plan, compare(*situation, *plan, expect)};
    result.out_of_budget = !result.passed() && may_pass_with_more_budget(*plan, expect);
    return result;
}

}  // namespace ploy::explain
