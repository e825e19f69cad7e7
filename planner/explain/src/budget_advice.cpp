#include <algorithm>
#include <cmath>

#include "common.hpp"
#include "known_things.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/detail/reach.hpp"
#include "ploy/search/plan_walk.hpp"

namespace ploy::explain {
namespace {

/// Whether the fact can go on moving in that direction. A thing's may start at any value, so its actions must tell.
bool runs_on(const Domain& domain, const Reach& reach, FactId fact, double direction) {
    const FactInfo& info = domain[fact];
    if (!std::isinf(direction > 0 ? info.max : info.min)) return false;
    const ValueRange range = reach.range(fact);
    if (!info.thing_type.valid()) return (direction > 0 ? range.high : -range.low) >= limits::largest_int;
    const StateView state = domain.initial_state();
    const auto moves_it = [&](const EffectInfo& effect) {
        return effect.fact == fact && std::ranges::binary_search(effect.value.reads(), fact) &&
               (effect.value.evaluate(state) - domain.get(state, fact)) * direction > 0;
    };
    return std::ranges::any_of(domain[info.thing_type].actions,
                               [&](ActionId action) { return std::ranges::any_of(domain[action].effects, moves_it); });
}

/// How many things the goal's plans choose among.
std::size_t things_in_play(const Domain& domain, const Query& query, GoalId goal) {
    std::vector<ThingTypeId> types;
    std::size_t count = 0;
    for (std::size_t i = 0; i < domain.actions().size(); ++i) {
        const ThingTypeId type = type_needed(domain, ActionId(i), query.among.things);
        if (!type.valid() || !domain.can_serve(ActionId(i), goal) || std::ranges::count(types, type) > 0) continue;
        types.push_back(type);
        count += detail::known_things(domain, query, type).size();
    }
    return count;
}

}  // namespace

std::string budget_advice(const Domain& domain, const Query& query, GoalId goal) {
    const StateView start = detail::start_of(domain, query);
    const Query own{.goal = domain.id_of(goal)};
    const Reach reach(domain, start, query.overlay);
    std::vector<std::string> open;
    for (std::size_t i = 0; own.goal.valid() && i < domain.facts().size(); ++i) {
        const FactId fact(i);
        const FactInfo& info = domain[fact];
        if (info.kind != FactKind::stored || !is_number(info.type)) continue;
        const bool rises = runs_on(domain, reach, fact, 1);
        const bool falls = runs_on(domain, reach, fact, -1);
        if (!rises && !falls) continue;
        State moved(start);
        domain.set(moved, fact, domain.get(start, fact) + (rises ? 1 : -1));
        if (detail::relevant_part(domain, own, moved) == detail::relevant_part(domain, own, start)) continue;
        open.push_back(text::quote(info.name) + (!falls ? " a `max`" : !rises ? " a `min`" : " a `min` and a `max`"));
    }
    constexpr std::size_t few_things = 10;
    std::string split = "Split the goal into smaller ones, or give the agent fewer actions for it";
    const std::size_t things = things_in_play(domain, query, goal);
    split += things <= few_things
                 ? "."
                 : ", or an `awareness` that takes in fewer than these " + std::to_string(things) + " things.";
    if (open.empty()) return split;
    return "A search cannot try every value of an open range, so give " + detail::joined(open) + ". " + split;
}

}  // namespace ploy::explain
