#include "common.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/core/text.hpp"
#include "ploy/explain/steps.hpp"

namespace ploy::explain::detail {

StateView start_of(const Domain& domain, const Query& query) {
    return query.start.empty() ? StateView(domain.initial_state()) : query.start;
}

Result<> check_query(const Domain& domain, const Query& query, GoalId goal) {
    Query trial = query;
    if (goal.valid()) trial.goal = goal;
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
    if (thing != Thing::none) goal_thing = thing;
    held = held_;
    among.held = held_of_things_;
}

std::optional<double> replay(const Domain& domain, const Query& query, std::span<const ActionId> actions) {
    State state(start_of(domain, query));
    State after;
    Point position = query.origin;
    double cost = 0;
    for (const ActionId action : actions) {
        const auto step = take_step(domain, query, action, state, after, position, cost);
        if (!step) return std::nullopt;
        cost += step->cost;
        std::swap(state, after);
    }
    const bool performed = !actions.empty() && std::ranges::count(domain[query.goal].perform, actions.back()) > 0;
    return performed || domain.met(query.goal, state) ? std::optional(cost) : std::nullopt;
}

bool same_cost(double a, double b, double tolerance) {
    return std::abs(a - b) <= tolerance * std::max(std::abs(a), std::abs(b));
}

bool reads_any_fact(const Query& query) {
    const auto has_rule = [](const Overlay::Entry& entry) { return entry.rule != nullptr; };
    return !query.held.empty() || query.via.valid() ||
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
