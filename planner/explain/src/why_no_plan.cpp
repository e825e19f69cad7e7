#include <algorithm>

#include "common.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/plan.hpp"
#include "trace.hpp"

namespace ploy::explain {
namespace {

void add_cause(detail::Trace& trace, const std::string& message, std::span<const FactId> facts, const Path& path) {
    trace.reasons.push_back(
        {.message = message, .fact = facts.empty() ? FactId() : facts.front(), .path = path, .root = true});
    if (facts.empty()) trace.blockers.push_back({{}, message, path});
    for (const FactId fact : facts) {
        if (std::ranges::count(trace.blockers, fact, &Blocker::fact) == 0)
            trace.blockers.push_back({fact, message, path});
    }
}

detail::Trace trace_unwanted(const detail::Analysis& analysis, GoalId goal, StateView state) {
    const Domain& domain = analysis.domain();
    const GoalInfo& info = domain[goal];
    detail::Needs needs = analysis.split(info.when, info.path / "when");
    if (info.slot.valid()) needs.insert(needs.begin(), analysis.part_need(info.slot, info.enabled, info.path));
    detail::Trace trace;
    for (const detail::Need& need : needs) {
        if (need.test.holds(state)) continue;
        const std::vector<FactId> facts = analysis.culprits(need.test, state);
        const std::string now = facts.empty() ? "" : ", but " + detail::values_of(domain, facts, state);
        add_cause(trace, "to be wanted, " + text::quote(info.name) + " needs " + need.words + now, facts, need.path);
        trace.lacking.push_back(need.test);
    }
    return trace;
}

/// For a goal that has a plan only if the held goals may be un-met.
detail::Trace trace_held(const Domain& domain, const Query& query, const Plan& unheld) {
    detail::Trace trace;
    for (const WalkedStep& taken : walk(domain, query, unheld)) {
        for (const GoalId held : query.held) {
            for (const Expression& condition : domain[held].conditions) {
                if (condition.holds(taken.after)) continue;
                add_cause(trace,
                          "every plan for " + text::quote(domain[query.goal].name) +
                              " would un-meet a goal that is held: in the " +
                              (unheld.status == PlanStatus::found ? "cheapest, " : "best that was found, ") +
                              text::quote(domain[taken.step.action].name) + " undoes " + text::quote(condition.text()) +
                              ", which " + text::quote(domain[held].name) + " needs",
                          condition.reads(), domain[held].path);
                return trace;
            }
        }
    }
    return trace;
}

/// For a goal that is known to have no plan.
detail::Trace trace_failure(const detail::Analysis& analysis, Query query, GoalId goal) {
    const Domain& domain = analysis.domain();
    detail::BudgetedSearch searcher(domain, query);
    const detail::GoalQuery own(domain, query, goal);
    query.goal = goal;
    query.held = {};
    const Plan unheld =
        own.held.empty() ? Plan{.status = PlanStatus::no_plan} : searcher.search(query, detail::Wanted::cheapest);
    detail::Trace trace =
        unheld.reaches_goal() ? trace_held(domain, own, unheld) : detail::trace_goal(analysis, query, goal, searcher);
    if (trace.blockers.empty()) {
        const GoalInfo& info = domain[goal];
        add_cause(trace,
                  "no sequence of actions reaches " + text::quote(info.name) +
                      ", and no one cause was found within the budget",
                  {}, info.path);
    }
    return trace;
}

NoPlan explain_failure(const detail::Analysis& analysis, Query query, GoalId goal) {
    const Domain& domain = analysis.domain();
    query.start = detail::start_of(domain, query);
    const bool unwanted = !query.goal.valid() && !domain.wanted(goal, query.start);
    detail::Trace trace = unwanted ? trace_unwanted(analysis, goal, query.start) : trace_failure(analysis, query, goal);
    detail::BudgetedSearch searcher(domain, query);
    auto remedy = detail::find_remedy(analysis, query, goal, trace, searcher);
    detail::give_keys(domain, trace.reasons);
    for (Blocker& blocker : trace.blockers) blocker.fact = domain.id_of(blocker.fact);
    return {goal, std::move(trace.reasons), std::move(trace.blockers), std::move(remedy)};
}

}  // namespace

Result<NoPlan> why_no_plan(const Domain& domain, const Query& query, GoalId goal) {
    if (!goal.valid()) return Error("name the goal to explain");
    goal = domain.id_of(goal);
    if (!goal.valid()) return Error("the goal is not one of this Domain's");
    if (const auto valid = detail::check_query(domain, query, goal); !valid) return valid.error();
    if (query.goal.valid() || domain.wanted(goal, detail::start_of(domain, query))) {
        const detail::GoalQuery own(domain, query, goal);
        if (find_plan(domain, own)->status != PlanStatus::no_plan) return NoPlan{goal};
    }
    return explain_failure(detail::Analysis(domain), query, goal);
}

Result<Explanation> explain_choice(const Domain& domain, const Query& query, const HolderNames& /*holders*/) {
    auto choice = why_this_goal(domain, query);
    if (!choice) return choice.error();
    Explanation explanation{*std::move(choice), {}};
    const detail::Analysis analysis(domain);
    const auto explain_each = [&](std::initializer_list<Fate> fates) {
        for (const GoalFate& goal : explanation.goals) {
            if (std::ranges::count(fates, goal.fate) > 0 && !detail::is_switched_off(query, goal.goal))
                explanation.failures.push_back(explain_failure(analysis, query, goal.goal));
        }
    };
    explain_each({Fate::no_plan});
    if (explanation.failures.empty() && explanation.plan.status == PlanStatus::no_plan)
        explain_each({Fate::disabled, Fate::not_wanted});
    return explanation;
}

}  // namespace ploy::explain
