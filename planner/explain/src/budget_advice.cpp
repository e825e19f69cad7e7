#include <cmath>

#include "common.hpp"
#include "ploy/core/basics.hpp"
#include "ploy/core/text.hpp"
#include "ploy/explain/why.hpp"
#include "ploy/search/detail/reach.hpp"

namespace ploy::explain {

std::string budget_advice(const Domain& domain, const Query& query, GoalId goal) {
    const StateView start = detail::start_of(domain, query);
    const Query own{.goal = domain.id_of(goal)};
    const Reach reach(domain, start, query.overlay);
    std::vector<std::string> open;
    for (std::size_t i = 0; own.goal.valid() && i < domain.facts().size(); ++i) {
        const FactId fact(i);
        const FactInfo& info = domain[fact];
        if (info.kind != FactKind::stored || !is_number(info.type)) continue;
        const ValueRange range = reach.range(fact);
        const bool rises = std::isinf(info.max) && range.high >= limits::largest_int;
        const bool falls = std::isinf(info.min) && range.low <= -limits::largest_int;
        if (!rises && !falls) continue;
        State moved(start);
        domain.set(moved, fact, domain.get(start, fact) + (rises ? 1 : -1));
        if (detail::relevant_part(domain, own, moved) == detail::relevant_part(domain, own, start)) continue;
        open.push_back(text::quote(info.name) + (!falls ? " a `max`" : !rises ? " a `min`" : " a `min` and a `max`"));
    }
    const std::string split = "Split the goal into smaller ones, or give the agent fewer actions for it.";
    if (open.empty()) return split;
    return "A search cannot try every value of an open range, so give " + detail::joined(open) + ". " + split;
}

}  // namespace ploy::explain
