#include <algorithm>
#include <array>

#include "analysis.hpp"
#include "common.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::explain {
namespace {

GoalFate fate_of_unwanted(const detail::Analysis& analysis, GoalId goal, double priority, StateView state) {
    const Domain& domain = analysis.domain();
    const GoalInfo& info = domain[goal];
    GoalFate fate{goal, priority, Fate::not_wanted};
    if (!info.enabled.holds(state)) {
        fate.fate = Fate::disabled;
        fate.fact = domain[info.slot].fact;
        fate.message = "not enabled while " + detail::values_of(domain, {&fate.fact, 1}, state);
        return fate;
    }
    const auto unmet = std::ranges::find_if_not(info.when, [&](const Expression& one) { return one.holds(state); });
    const std::vector<FactId> culprits = analysis.culprits(*unmet, state);
    fate.message = "wanted only when " + text::quote(unmet->text());
    if (!culprits.empty()) {
        fate.fact = culprits.front();
        fate.message += ", and " + detail::values_of(domain, culprits, state);
    }
    return fate;
}

GoalFate fate_of_tried(const RankedGoal& goal, const Plan& plan) {
    if (plan.status == PlanStatus::no_plan) return {goal.goal, goal.priority, Fate::no_plan, "has no plan"};
    if (plan.status == PlanStatus::out_of_budget) {
        return {goal.goal, goal.priority, Fate::out_of_budget,
                "its search ran out of budget; there may still be a plan"};
    }
    return {goal.goal, goal.priority, Fate::chosen, "chosen, at cost " + cost_text(plan)};
}

GoalFate fate_of_met(const Domain& domain, const RankedGoal& goal) {
    if (domain[goal.goal].hold)
        return {goal.goal, goal.priority, Fate::held, "already met, and held against lower goals"};
    return {goal.goal, goal.priority, Fate::met, "already met"};
}

GoalFate fate_of_outranked(const Domain& domain, const RankedGoal& goal, const GoalFate& chosen) {
    const std::string name = text::quote(domain[chosen.goal].name);
    return {goal.goal, goal.priority, Fate::outranked,
            goal.priority == chosen.priority ? "ties with " + name + ", which comes first" : "outranked by " + name};
}

}  // namespace

std::string_view to_string(Fate fate) {
    constexpr std::array<std::string_view, 8> names{"chosen",     "met",     "held",          "disabled",
                                                    "not_wanted", "no_plan", "out_of_budget", "outranked"};
    return names[static_cast<std::size_t>(fate)];
}

Result<Choice> why_this_goal(const Domain& domain, const Query& query) {
    const auto plan = find_plan(domain, query);
    if (!plan) return plan.error();
    const StateView state = detail::start_of(domain, query);
    const auto priority = [&](GoalId goal) { return priority_of(domain, goal, state, query.goal_weights); };
    Choice choice{*plan, {}};
    if (query.goal.valid()) {
        const RankedGoal named{query.goal, priority(query.goal), domain.met(query.goal, state)};
        choice.goals.push_back(named.met ? fate_of_met(domain, named) : fate_of_tried(named, *plan));
        return choice;
    }

    std::optional<GoalFate> chosen;
    for (const RankedGoal& goal : detail::candidates_of(domain, query)) {
        if (goal.met) {
            choice.goals.push_back(fate_of_met(domain, goal));
        } else if (chosen) {
            choice.goals.push_back(fate_of_outranked(domain, goal, *chosen));
        } else if (plan->status == PlanStatus::no_plan || plan->goal == goal.goal) {
            choice.goals.push_back(fate_of_tried(goal, *plan));
            if (plan->reaches_goal()) chosen = choice.goals.back();
        } else {
            // The goal was passed over. Only a search for it alone shows whether it has no plan or ran out of budget.
            const detail::GoalQuery own(domain, query, goal.goal);
            const bool none = find_plan(domain, own)->status == PlanStatus::no_plan;
            choice.goals.push_back(
                fate_of_tried(goal, {.status = none ? PlanStatus::no_plan : PlanStatus::out_of_budget}));
        }
    }
    const detail::Analysis analysis(domain);
    for (std::size_t i = 0; i < domain.goals().size(); ++i) {
        const GoalId goal(i);
        if (detail::is_switched_off(query, goal)) {
            choice.goals.push_back({goal, priority(goal), Fate::disabled, "switched off by the game"});
        } else if (!domain.wanted(goal, state)) {
            choice.goals.push_back(fate_of_unwanted(analysis, goal, priority(goal), state));
        }
    }
    return choice;
}

}  // namespace ploy::explain
