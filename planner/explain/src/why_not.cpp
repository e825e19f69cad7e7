#include <algorithm>
#include <array>

#include "common.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "ploy/search/plan.hpp"
#include "trace.hpp"

namespace ploy::explain {
namespace {

std::vector<Reason> unmet_needs(const detail::Analysis& analysis, ActionId action, StateView state) {
    const Domain& domain = analysis.domain();
    std::vector<Reason> unmet;
    for (const detail::Need& need : analysis.needs_of(action)) {
        if (need.test.holds(state)) continue;
        const std::vector<FactId> facts = analysis.culprits(need.test, state);
        const std::string now = facts.empty() ? "" : ", but " + detail::values_of(domain, facts, state);
        unmet.push_back({text::quote(domain[action].name) + " needs " + need.words + now, 0,
                         facts.empty() ? FactId() : facts.front(), action, need.path});
    }
    State after;
    if (const Attempt attempt = domain.apply(action, state, after); !attempt && unmet.empty()) {
        unmet.push_back({.message = domain.describe(action, attempt), .action = action, .path = domain[action].path});
    }
    return unmet;
}

/// The goal that the agent plans for or, failing that, the first that it tries.
GoalId goal_in_question(const Domain& domain, const Query& query, const Plan& plan) {
    if (plan.goal.valid() || query.goal.valid()) return query.goal.valid() ? query.goal : plan.goal;
    const std::vector<RankedGoal> ranked = detail::candidates_of(domain, query);
    const auto first = std::ranges::find(ranked, false, &RankedGoal::met);
    return first == ranked.end() ? GoalId() : first->goal;
}

/// Whether the plan would still work with the action struck out.
bool is_padding(const Domain& domain, const Query& query, const Plan& plan, ActionId action) {
    std::vector<ActionId> rest;
    for (const Step& step : plan.steps) {
        if (step.action != action) rest.push_back(step.action);
    }
    return detail::replay(domain, query, rest).has_value();
}

std::string cooling_remark(const Domain& domain, const Query& query, const Plan& plan) {
    std::string remark;
    for (const Step& step : plan.steps) {
        if (step.wait <= 0) continue;
        remark += "; " + text::quote(domain[step.action].name) + " is cooling for " +
                  text::rounded(query.overlay->wait(step.action)) + " s more, and the wait costs " +
                  text::rounded(step.wait);
    }
    return remark;
}

void weigh_against_plan(const Domain& domain, Query query, ActionId action, WhyNot& answer) {
    const std::string name = text::quote(domain[action].name);
    const std::string goal = text::quote(domain[query.goal].name);
    const auto conclude = [&](Standing standing, std::string message) {
        answer.standing = standing;
        answer.message = std::move(message);
    };
    if (domain.met(query.goal, query.start))
        return conclude(Standing::no_use, name + " is not needed: " + goal + " is already met");
    if (query.held.empty() && !domain.can_serve(action, query.goal)) {
        return conclude(Standing::no_use, name + " is of no use to " + goal + ": nothing that it changes helps");
    }
    query.via = action;
    const Plan with = find_plan(domain, query).value();
    if (with.status == PlanStatus::no_plan)
        return conclude(Standing::dead_end, answer.plan.status == PlanStatus::no_plan
                                                ? goal + " has no plan, with or without " + name
                                                : "no plan that uses " + name + " reaches " + goal +
                                                      (query.held.empty() ? "" : " and leaves the held goals met"));
    if (with.status == PlanStatus::out_of_budget || !answer.plan.reaches_goal()) {
        return conclude(Standing::out_of_budget,
                        "the budget ran out before plans with and without " + name + " were found");
    }
    const std::string remark =
        is_padding(domain, query, with, action)
            ? "; " + name + " adds nothing to that plan, whose other steps reach the goal by themselves"
            : cooling_remark(domain, query, with);
    answer.alternative = with;
    answer.extra_cost = decimal::subtract(with.cost, answer.plan.cost);
    if (with.status == PlanStatus::approximate || answer.plan.status == PlanStatus::approximate) {
        const double least_extra = with.lower_bound - answer.plan.cost;
        const bool is_dearer = least_extra > 0 && !detail::same_cost(with.lower_bound, answer.plan.cost);
        const std::string lead = is_dearer ? name + " is dearer by at least " + text::rounded(least_extra)
                                           : "the budget did not settle whether " + name + " is dearer";
        return conclude(is_dearer ? Standing::dearer : Standing::out_of_budget,
                        lead + ": the best plan found for " + goal + " with it costs " + text::rounded(with.cost) +
                            ", against " + text::rounded(answer.plan.cost) + remark);
    }
    if (detail::same_cost(with.cost, answer.plan.cost)) {
        return conclude(Standing::as_cheap,
                        "a plan with " + name + " is just as cheap, and the search found another first" + remark);
    }
    conclude(Standing::dearer, name + " is dearer by " + text::rounded(with.cost - answer.plan.cost) +
                                   ": the cheapest plan for " + goal + " with it costs " + text::rounded(with.cost) +
                                   ", against " + text::rounded(answer.plan.cost) + remark);
}

}  // namespace

std::string_view to_string(Standing standing) {
    constexpr std::array<std::string_view, 7> names{"in_plan", "never_applies", "no_use",       "dead_end",
                                                    "dearer",  "as_cheap",      "out_of_budget"};
    return names[static_cast<std::size_t>(standing)];
}

Result<WhyNot> why_not(const Domain& domain, const Query& query, ActionId action) {
    action = domain.id_of(action);
    if (!action.valid()) return Error("the action is not one of this Domain's");
    // Only cheapest plans can be compared.
    Query exact = query;
    exact.weight = 1;
    exact.start = detail::start_of(domain, query);
    const auto plan = find_plan(domain, exact);
    if (!plan) return plan.error();

    const detail::Analysis analysis(domain);
    const std::string name = text::quote(domain[action].name);
    WhyNot answer{.plan = *plan, .unmet = unmet_needs(analysis, action, exact.start)};
    detail::give_keys(domain, answer.unmet);
    if (const auto step = std::ranges::find(plan->steps, action, &Step::action); step != plan->steps.end()) {
        answer.standing = Standing::in_plan;
        answer.message = name + " is in the plan, as step " + std::to_string(step - plan->steps.begin() + 1);
        return answer;
    }
    detail::BudgetedSearch searcher(domain, query);
    answer.reasons = detail::trace_action(analysis, exact, action, searcher).reasons;
    detail::give_keys(domain, answer.reasons);
    const GoalId goal = goal_in_question(domain, exact, *plan);
    if (!answer.reasons.empty()) {
        answer.standing = Standing::never_applies;
        answer.message = name + " does not apply, and no sequence of actions makes it apply";
    } else if (!goal.valid()) {
        answer.message = name + " is not needed: no goal is both wanted and unmet";
    } else {
        weigh_against_plan(domain, detail::GoalQuery(domain, exact, goal), action, answer);
    }
    return answer;
}

}  // namespace ploy::explain
