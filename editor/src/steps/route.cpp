#include "steps/route.hpp"

namespace ploy::editor {

Route route_of(const Analysis& answer) {
    return {answer.plan, answer.stages, answer.stages.empty() ? answer.situation->start : answer.stages.back().after};
}

Route route_after(const Analysis& answer, const Route& route, const Break& damage,
                  const std::function<bool()>& cancelled) {
    const Domain& domain = answer.situation->domain;
    const std::size_t shared = std::min(damage.step, route.stages.size());
    State start(route.state_at(shared));
    domain.set(start, {damage.slot, damage.state});
    Query query = answer.query();
    query.start = start;
    query.cancelled = &cancelled;
    if (shared > 0) query.origin = route.stages[shared - 1].position;
    auto found = explain::explain_choice(domain, query);
    if (!found) return route;

    Route next{found->plan,
               {route.stages.begin(), route.stages.begin() + static_cast<std::ptrdiff_t>(shared)},
               start,
               shared,
               std::move(found->failures)};
    for (explain::WalkedStep& stage : explain::walk(domain, query, found->plan)) {
        stage.total += route.cost_before(shared);
        next.end = stage.after;
        next.stages.push_back(std::move(stage));
    }
    next.plan.cost = next.cost_before(next.stages.size());
    next.plan.steps.clear();
    for (const explain::WalkedStep& stage : next.stages) next.plan.steps.push_back(stage.step);
    return next;
}

}  // namespace ploy::editor
