#include "common.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/core/text.hpp"
#include "ploy/explain/steps.hpp"
#include "ploy/search/plan_walk.hpp"

namespace ploy::explain::detail {

StateView start_of(const Domain& domain, const Query& query) {
    return query.start.empty() ? StateView(domain.initial_state()) : query.start;
}

Result<> check_query(const Domain& domain, const Query& query, const ThingGoal& goal) {
    Query trial = query;
    if (goal.goal.valid()) {
        trial.goal = goal.goal;
        trial.goal_thing = goal.thing;
    }
    trial.max_nodes = 0;
    if (const auto plan = find_plan(domain, trial); !plan) return plan.error();
    return {};
}

bool is_switched_off(const Query& query, GoalId goal) {
    return !query.goal.valid() && std::ranges::count(query.switched_off, goal) > 0;
}

std::vector<RankedGoal> candidates_of(const Domain& domain, const Query& query) {
    std::vector<RankedGoal> ranked;
    rank_goals(domain, query, ranked);
    std::erase_if(ranked, [&](const RankedGoal& one) { return is_switched_off(query, one.goal); });
    return ranked;
}

GoalQuery::GoalQuery(const Domain& domain, const Query& query, GoalId wanted, Thing thing)
    : Query(query),
      held_(query.held.begin(), query.held.end()),
      held_of_things_(query.among.held.begin(), query.among.held.end()) {
    for (const RankedGoal& one : query.goal.valid() ? std::vector<RankedGoal>() : candidates_of(domain, query)) {
        if (one.goal == wanted && one.thing == thing) break;
        if (!one.met || !domain[one.goal].hold) continue;
        if (one.thing == Thing::none) held_.push_back(one.goal);
        if (one.thing != Thing::none) held_of_things_.push_back({one.goal, one.thing});
    }
    goal = wanted;
    goal_thing = thing;
    held = held_;
    among.held = held_of_things_;
}

bool holds_goals(const Query& query) { return !query.held.empty() || !query.among.held.empty(); }

std::vector<ThingAction> steps_of(const Plan& plan) {
    std::vector<ThingAction> steps;
    steps.reserve(plan.steps.size());
    for (const Step& step : plan.steps) steps.push_back({step.action, step.thing});
    return steps;
}

std::optional<double> replay(const Domain& domain, const Query& query, std::span<const ThingAction> steps) {
    PlanWalk walker;
    walker.start(domain, query);
    for (const ThingAction& step : steps) {
        if (!walker.take(step)) return std::nullopt;
    }
    return walker.has_reached_goal(steps.empty() ? ThingAction() : steps.back()) ? std::optional(walker.cost())
                                                                                 : std::nullopt;
}

bool same_cost(double a, double b, double tolerance) {
    return std::abs(a - b) <= tolerance * std::max(std::abs(a), std::abs(b));
}

bool reads_any_fact(const Query& query) {
    const auto has_rule = [](const Overlay::Entry& entry) { return entry.rule != nullptr; };
    return holds_goals(query) || query.via.valid() ||
           (query.overlay != nullptr && std::ranges::any_of(query.overlay->entries(), has_rule));
}

std::vector<std::uint64_t> relevant_part(const Domain& domain, const Query& query, StateView state) {
    std::vector<std::uint64_t> words(state.begin(), state.end());
    if (reads_any_fact(query)) return words;
    std::ranges::transform(words, domain.relevant_bits(query.goal), words.begin(), std::bit_and());
    return words;
}

std::string joined(std::span<const std::string> phrases, std::string_view last) {
    constexpr std::size_t most = 6;
    return text::list_phrases(phrases.size(), last, [&](std::size_t index) { return phrases[index]; }, most);
}

std::string names_of(const Domain& domain, std::span<const ActionId> actions) {
    std::vector<std::string_view> names;
    for (const ActionId action : actions) names.emplace_back(domain[action].name);
    return text::list(names);
}

std::string values_of(const Domain& domain, std::span<const FactId> facts, StateView state) {
    std::vector<std::string> phrases;
    for (const FactId fact : facts) {
        // Rounded, a number could seem to meet the condition that it fails.
        const double exact = domain.get(state, fact);
        const bool real = domain[fact].type == model::FactType::real && std::isfinite(exact);
        const std::string value = real ? text::number(exact) : value_text(domain, fact, exact);
        const bool named = domain[fact].type == model::FactType::enumeration;
        phrases.push_back(text::quote(domain[fact].name) + " is " + (named ? text::quote(value) : value));
    }
    return joined(phrases);
}

void give_keys(const Domain& domain, std::span<Reason> reasons) {
    for (Reason& reason : reasons) {
        reason.fact = domain.id_of(reason.fact);
        reason.action = domain.id_of(reason.action);
    }
}

}  // namespace ploy::explain::detail
