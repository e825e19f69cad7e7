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

Error needs_thing(std::string_view name, const ThingTypeInfo& type) {
    return Error("each " + text::quote(type.name) + " has its own " + text::quote(name.substr(type.name.size() + 1)) +
                 "; plan in a scene, and put the name of one of its things before the dot");
}

bool is_as_good(const Situation& situation, const Plan& plan, std::span<const std::string> steps) {
    const detail::GoalQuery asked(situation.domain, situation.query(), plan.goal, plan.goal_thing);
    std::vector<ThingAction> found;
    for (const std::string& name : steps) {
        const auto step = find_action(situation.domain, asked.among.things, name);
        if (!step) return false;
        found.push_back(*step);
    }
    const std::optional<double> cost = detail::replay(situation.domain, asked, found);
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
    const Things* things = situation.things ? &*situation.things : nullptr;
    const std::string goal = name_of(domain, things, ThingGoal{plan.goal, plan.goal_thing});
    if (expect.goal && goal != *expect.goal)
        mismatches.push_back({"goal", text::quote(*expect.goal), plan.goal.valid() ? text::quote(goal) : "none"});
    if (expect.cost && !(found && detail::same_cost(plan.cost, *expect.cost, written_cost_tolerance))) {
        mismatches.push_back({"cost", text::number(*expect.cost), found ? cost_text(plan) : "no plan"});
    }
    std::vector<std::string> steps;
    steps.reserve(plan.steps.size());
    for (const Step& step : plan.steps) steps.push_back(name_of(domain, things, ThingAction{step.action, step.thing}));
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
    return {.start = start,
            .goal = goal,
            .goal_thing = goal_thing,
            .origin = position,
            .places = places,
            .max_nodes = agent_max_nodes,
            .among = {.things = things ? &*things : nullptr}};
}

Result<> Situation::set(const model::Assignment& assignment) {
    const auto found = find_fact(domain, things ? &*things : nullptr, assignment.fact);
    if (!found) return found.error();
    const ThingTypeId type = domain[found->fact].thing_type;
    if (!type.valid()) return domain.set(start, assignment);
    if (!things || found->thing == Thing::none) return needs_thing(assignment.fact, domain[type]);
    return things->set(found->thing, {domain[found->fact].name.substr(domain[type].name.size() + 1), assignment.value});
}

Result<> Situation::choose_goal(std::string_view name) {
    const auto found = find_goal(domain, things ? &*things : nullptr, name);
    if (!found) return found.error();
    const ThingTypeId type = domain[found->goal].thing_type;
    if (type.valid() && found->thing == Thing::none) return needs_thing(name, domain[type]);
    goal = found->goal;
    goal_thing = found->thing;
    return {};
}

Result<Situation> situation_of(std::span<const Domain> domains, const model::Check& check, const Things* things) {
    if (check.in && !things)
        return Error(text::quote(check.name) + " needs the things of the scene " + text::quote(*check.in));
    if (check.scene) return Error(text::quote(check.name) + " is about a scene, so `SceneChecks` must run it");
    const auto domain = std::ranges::find_if(
        domains, [&](const Domain& one) { return !check.agent || one.agent().name == *check.agent; });
    if (domain == domains.end()) return Error("there is no agent " + text::quote(check.agent.value_or("")));

    Situation situation(*domain);
    if (check.in) situation.things = *things;
    if (check.position)
        std::copy_n(check.position->begin(), std::min<std::size_t>(check.position->size(), 3),
                    situation.position.begin());
    for (const model::Assignment& assignment : check.set) {
        if (const auto done = situation.set(assignment); !done) return done.error();
    }
    if (const auto chosen = check.goal ? situation.choose_goal(*check.goal) : Result<>(); !chosen)
        return chosen.error();
    return situation;
}

std::string CheckResult::message() const {
    return text::join(mismatches, "; ", [](const Mismatch& one) {
        return "expected " + one.key + ' ' + one.expected + ", got " + one.actual;
    });
}

Result<CheckResult> run_check(std::span<const Domain> domains, const model::Check& check, NodeCount max_nodes,
                              const std::function<bool()>* cancelled, const Things* things) {
    const auto situation = situation_of(domains, check, things);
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
