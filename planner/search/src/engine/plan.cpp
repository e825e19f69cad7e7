#include "ploy/search/plan.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "ploy/core/text.hpp"
#include "ploy/search/detail/goal_weigher.hpp"
#include "ploy/search/detail/thing_goals.hpp"
#include "ploy/search/search.hpp"

namespace ploy {
namespace {

Result<Plan> search_to_end(const Domain& domain, const Query& query, Search& search) {
    if (const Result<> started = search.start(domain, query); !started) return started.error();
    // An expansion takes longer the more actions there are.
    const NodeCount slice = query.cancelled ? 1 + 200'000 / (100 + domain.actions().size()) : unlimited;
    while (!search.finished()) {
        if (query.cancelled && (*query.cancelled)())
            return Plan{.status = PlanStatus::out_of_budget,
                        .goal = query.goal,
                        .expanded = search.plan().expanded,
                        .goal_thing = query.goal_thing};
        search.run(slice);
    }
    return search.plan();
}

void rank_own_goals(const Domain& domain, const Query& query, StateView state, std::vector<RankedGoal>& ranked) {
    ranked.clear();
    const auto goals = domain.goals();
    for (std::size_t i = 0; i < goals.size(); ++i) {
        const GoalId goal = domain.id_of(GoalId(i));
        if (goals[i].thing_type.valid() || !is_wanted(domain, query, {goal}, state)) continue;
        const double priority = priority_of(domain, goal, state, query.goal_weights);
        ranked.push_back(
            {goal, std::isnan(priority) ? std::numeric_limits<double>::lowest() : priority, domain.met(goal, state)});
    }
    std::ranges::sort(ranked, [](const RankedGoal& a, const RankedGoal& b) {
        return a.priority != b.priority ? a.priority > b.priority : a.goal < b.goal;
    });
}

}  // namespace

Result<> detail::check_weight(const GoalInfo& goal, GoalWeight weight) {
    if (std::isfinite(weight.scale) && std::isfinite(weight.extra) && weight.scale >= 0) return {};
    return Error("the weight of " + text::quote(goal.name) +
                 " needs a finite scale of 0 or more and a finite extra, not " + text::rounded(weight.scale) + " and " +
                 text::rounded(weight.extra));
}

bool is_wanted(const Domain& domain, const Query& query, const ThingGoal& goal, StateView state) {
    if (domain.wanted(goal.goal, state)) return true;
    if (query.still_wanted.empty() || !domain[goal.goal].until_met) return false;
    const auto of_thing = std::ranges::equal_range(query.still_wanted, goal.thing, {}, &ThingGoal::thing);
    return std::ranges::count(of_thing, goal) > 0 && domain[goal.goal].enabled.holds(state) &&
           !domain.met(goal.goal, state);
}

double priority_of(const Domain& domain, GoalId goal, StateView state, std::span<const GoalWeight> weights) {
    goal = domain.id_of(goal);
    if (!goal.valid()) return std::numeric_limits<double>::quiet_NaN();
    const double priority = domain[goal].priority.evaluate(state);
    if (goal.index() >= weights.size()) return priority;
    return priority * weights[goal.index()].scale + weights[goal.index()].extra;
}

void rank_goals(const Domain& domain, StateView state, std::vector<RankedGoal>& ranked,
                std::span<const GoalWeight> weights) {
    rank_own_goals(domain, {.goal_weights = weights}, state, ranked);
}

void rank_goals(const Domain& domain, const Query& query, std::vector<RankedGoal>& ranked) {
    State state(query.start.empty() ? domain.initial_state().words() : query.start);
    const Things* things = query.among.things;
    if (things) things->recount(domain, state, query.among.awareness, query.origin);
    rank_own_goals(domain, query, state, ranked);
    if (!things || !things->suits(domain)) return;
    std::pmr::vector<detail::GoalOfThing> wanted;
    detail::list_thing_goals(domain, query, state, wanted);
    std::ranges::sort(wanted, {}, [](const auto& one) { return std::pair(one.order, one.ranked.goal); });
    for (const detail::GoalOfThing& one : wanted) ranked.push_back(one.ranked);
    std::ranges::stable_sort(ranked, std::greater(), &RankedGoal::priority);
}

Result<Plan> find_plan(const Domain& domain, const Query& query) {
    Search search;
    return find_plan(domain, query, search);
}

Result<Plan> find_plan(const Domain& domain, const Query& query, Search& search) {
    if (query.goal.valid() || !query.conditions.empty()) return search_to_end(domain, query, search);
    std::vector<detail::Contender> contenders;
    return detail::choose_goal(domain, query, search, contenders);
}

}  // namespace ploy
