#include "steps/plan_trace.hpp"

namespace ploy::editor {

PlanTrace trace_of(const Analysis& answer) {
    return {answer.plan, answer.walked_steps,
            answer.walked_steps.empty() ? answer.situation->start : answer.walked_steps.back().after};
}

PlanTrace trace_after(const Analysis& answer, const PlanTrace& trace, const PartBreak& damage,
                      const std::function<bool()>& cancelled) {
    const Domain& domain = answer.situation->domain;
    const std::size_t shared = std::min(damage.step, trace.walked_steps.size());
    State start(trace.state_at(shared));
    domain.set(start, {damage.slot, damage.state});
    Query query = answer.query();
    query.start = start;
    query.cancelled = &cancelled;
    if (shared > 0) query.origin = trace.walked_steps[shared - 1].position;
    auto found = explain::explain_choice(domain, query);
    if (!found) return trace;

    PlanTrace next{found->plan,
                   {trace.walked_steps.begin(), trace.walked_steps.begin() + static_cast<std::ptrdiff_t>(shared)},
                   start,
                   shared,
                   std::move(found->failures)};
    for (explain::WalkedStep& walked : explain::walk(domain, query, found->plan)) {
        walked.total += trace.cost_before(shared);
        next.end = walked.after;
        next.walked_steps.push_back(std::move(walked));
    }
    next.plan.cost = next.cost_before(next.walked_steps.size());
    next.plan.steps.clear();
    for (const explain::WalkedStep& walked : next.walked_steps) next.plan.steps.push_back(walked.step);
    return next;
}

}  // namespace ploy::editor
