#include <algorithm>

#include "common.hpp"
#include "known_things.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/plan.hpp"
#include "restrictions.hpp"
#include "scenario.hpp"
#include "trace.hpp"

namespace ploy::explain {
namespace {

void add_cause(detail::Trace& trace, Reason reason, std::span<const FactId> facts) {
    reason.fact = facts.empty() ? FactId() : facts.front();
    reason.root = true;
    if (facts.empty()) trace.blockers.push_back({{}, reason.message, reason.path, reason.thing});
    for (const FactId fact : facts) {
        if (std::ranges::count(trace.blockers, fact, &Blocker::fact) == 0)
            trace.blockers.push_back({fact, reason.message, reason.path, reason.thing});
    }
    trace.reasons.push_back(std::move(reason));
}

detail::Trace trace_unwanted(const detail::Analysis& analysis, const Query& query, const ThingGoal& goal) {
    const Domain& domain = analysis.domain();
    const GoalInfo& info = domain[goal.goal];
    const State state = detail::start_with(domain, query, goal.thing);
    detail::Needs needs = analysis.split(info.when, info.path / "when");
    if (info.slot.valid()) needs.insert(needs.begin(), analysis.part_need(info.slot, info.enabled, info.path));
    detail::Trace trace;
    for (const detail::Need& need : needs) {
        if (need.test.holds(state)) continue;
        const std::vector<FactId> facts = analysis.culprits(need.test, state);
        const std::string now = facts.empty() ? "" : ", but " + detail::values_of(domain, facts, state);
        const std::string message = "to be wanted, " + text::quote(info.name) + " needs " + need.words + now;
        add_cause(trace,
                  {.message = detail::with_name_of(domain, query.among.things, goal.thing, message),
                   .path = need.path,
                   .thing = goal.thing},
                  facts);
        trace.lacking.push_back({need.test, goal.thing});
    }
    return trace;
}

/// For a goal that has a plan only if the held goals may be un-met.
detail::Trace trace_held(const Domain& domain, const Query& query, const Query& unheld, const Plan& plan) {
    const Things* things = query.among.things;
    std::vector<ThingGoal> all_held(query.among.held.begin(), query.among.held.end());
    for (const GoalId held : query.held) all_held.push_back({held});
    detail::Trace trace;
    detail::Scenario scenario(domain, query);
    for (const WalkedStep& taken : walk(domain, unheld, plan)) {
        scenario.advance({&taken, 1});
        for (const ThingGoal& held : all_held) {
            const State after = detail::start_with(domain, scenario.query(), held.thing);
            const std::vector<Expression>& conditions = domain[held.goal].conditions;
            const auto undone =
                std::ranges::find_if(conditions, [&](const Expression& one) { return !one.holds(after); });
            if (undone == conditions.end()) continue;
            const std::string message =
                "every plan for " + text::quote(name_of(domain, things, ThingGoal{query.goal, query.goal_thing})) +
                " would un-meet a goal that is held: in the " +
                (plan.status == PlanStatus::found ? "cheapest, " : "best that was found, ") +
                text::quote(name_of(domain, things, ThingAction{taken.step.action, taken.step.thing})) + " undoes " +
                text::quote(detail::with_name_of(domain, things, held.thing, undone->text())) + ", which " +
                text::quote(name_of(domain, things, held)) + " needs";
            add_cause(trace, {.message = message, .path = domain[held.goal].path, .thing = held.thing},
                      undone->reads());
            return trace;
        }
    }
    return trace;
}

/// For a goal that is known to have no plan.
detail::Trace trace_failure(const detail::Analysis& analysis, const Query& query, const ThingGoal& goal,
                            const HolderNames& holders) {
    const Domain& domain = analysis.domain();
    detail::BudgetedSearch searcher(domain, query);
    const detail::GoalQuery own(domain, query, goal.goal, goal.thing);
    Query unheld = static_cast<const Query&>(own);
    unheld.held = {};
    unheld.among.held = {};
    const bool holds = detail::holds_goals(own);
    const Plan plan = holds ? searcher.search(unheld, detail::Wanted::cheapest) : Plan();
    detail::Trace trace;
    if (plan.reaches_goal()) {
        trace = trace_held(domain, own, unheld, plan);
    } else if (plan.status == PlanStatus::no_plan) {
        for (Reason& reason : detail::restrictions_to_blame(domain, unheld, holders, searcher)) {
            if (holds) reason.message.insert(0, "leaving held goals aside, ");
            add_cause(trace, std::move(reason), {});
        }
    }
    if (trace.blockers.empty()) trace = detail::trace_goal(analysis, unheld, goal, searcher);
    if (trace.blockers.empty()) {
        add_cause(
            trace,
            {.message = "no sequence of actions reaches " + text::quote(name_of(domain, query.among.things, goal)) +
                        ", and no one cause was found within the budget",
             .path = domain[goal.goal].path,
             .thing = goal.thing},
            {});
    }
    return trace;
}

/// The query is a Scenario's.
NoPlan explain_failure(const detail::Analysis& analysis, const Query& query, const ThingGoal& goal,
                       const HolderNames& holders) {
    const Domain& domain = analysis.domain();
    const GoalInfo& info = domain[goal.goal];
    detail::Trace trace;
    std::optional<Remedy> remedy;
    if (info.thing_type.valid() && goal.thing == Thing::none) {
        const std::string message =
            text::quote(info.name) + " is the goal of a thing, but " + detail::why_none(domain, query, info.thing_type);
        add_cause(trace, {.message = message, .path = info.path}, {});
    } else {
        const bool unwanted =
            !query.goal.valid() && !is_wanted(domain, query, goal, detail::start_with(domain, query, goal.thing));
        trace = unwanted ? trace_unwanted(analysis, query, goal) : trace_failure(analysis, query, goal, holders);
        detail::BudgetedSearch searcher(domain, query);
        remedy = detail::find_remedy(analysis, query, goal, trace, searcher);
    }
    detail::give_keys(domain, trace.reasons);
    for (Blocker& blocker : trace.blockers) blocker.fact = domain.id_of(blocker.fact);
    return {goal.goal, std::move(trace.reasons), std::move(trace.blockers), std::move(remedy), goal.thing};
}

}  // namespace

Result<NoPlan> why_no_plan(const Domain& domain, const Query& query, GoalId goal) {
    return why_no_plan(domain, query,
                       ThingGoal{goal, domain[goal].thing_type.valid() ? query.goal_thing : Thing::none});
}

Result<NoPlan> why_no_plan(const Domain& domain, const Query& query, const ThingGoal& goal,
                           const HolderNames& holders) {
    if (!goal.goal.valid()) return Error("name the goal to explain");
    const ThingGoal asked{domain.id_of(goal.goal), domain[goal.goal].thing_type.valid() ? goal.thing : Thing::none};
    if (!asked.goal.valid()) return Error("the goal is not one of this Domain's");
    if (const auto valid = detail::check_query(domain, query, asked); !valid) return valid.error();
    const detail::Scenario scenario(domain, query);
    const Query own = scenario.query();
    if (own.goal.valid() || is_wanted(domain, own, asked, detail::start_with(domain, own, asked.thing))) {
        if (find_plan(domain, detail::GoalQuery(domain, own, asked.goal, asked.thing))->status != PlanStatus::no_plan)
            return NoPlan{.goal = asked.goal, .thing = asked.thing};
    }
    return explain_failure(detail::Analysis(domain), own, asked, holders);
}

Result<Explanation> explain_choice(const Domain& domain, const Query& query, const HolderNames& holders) {
    auto choice = why_this_goal(domain, query, holders);
    if (!choice) return choice.error();
    Explanation explanation{*std::move(choice), {}};
    const detail::Analysis analysis(domain);
    const detail::Scenario scenario(domain, query);
    const auto explain_each = [&](std::initializer_list<Fate> fates) {
        for (const GoalFate& goal : explanation.goals) {
            if (std::ranges::count(fates, goal.fate) > 0 && !detail::is_switched_off(query, goal.goal))
                explanation.failures.push_back(
                    explain_failure(analysis, scenario.query(), {goal.goal, goal.thing}, holders));
        }
    };
    explain_each({Fate::no_plan});
    if (explanation.failures.empty() && explanation.plan.status == PlanStatus::no_plan)
        explain_each({Fate::disabled, Fate::not_wanted});
    return explanation;
}

}  // namespace ploy::explain
