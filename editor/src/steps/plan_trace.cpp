#include "steps/plan_trace.hpp"

namespace ploy::editor {

PlanTrace trace_of(const Analysis& answer) {
    if (answer.things() != nullptr) {
        return {answer.plan, answer.walked_steps,
                explain::state_after(answer.situation->domain, answer.query(), answer.walked_steps,
                                     answer.plan.goal_thing)};
    }
    return {answer.plan, answer.walked_steps,
            answer.walked_steps.empty() ? answer.situation->start : answer.walked_steps.back().after};
}

ThingFacts thing_facts_before(const Domain& domain, const PlanTrace& trace, std::size_t step) {
    ThingFacts facts;
    for (const explain::WalkedStep& walked : std::span(trace.walked_steps).first(step)) {
        if (!domain[walked.step.action].thing_type.valid()) continue;
        for (const explain::Change& change : explain::changes_of(domain, walked)) {
            if (domain[change.fact].thing_type.valid()) facts[{walked.step.thing, change.fact}] = change.to;
        }
    }
    return facts;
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
    std::optional<Things> things = answer.situation->things;
    if (things) {
        for (const auto& [fact, value] : thing_facts_before(domain, trace, shared))
            things->set(fact.first, fact.second, value);
        query.among.things = &*things;
    }
    auto found = explain::explain_choice(domain, query, answer.holders());
    if (!found) return trace;

    PlanTrace next{found->plan,
                   {trace.walked_steps.begin(), trace.walked_steps.begin() + static_cast<std::ptrdiff_t>(shared)},
                   start,
                   shared,
                   std::move(found->failures)};
    std::vector<explain::WalkedStep> later = explain::walk(domain, query, found->plan);
    if (!later.empty()) next.end = explain::state_after(domain, query, later, found->plan.goal_thing);
    for (explain::WalkedStep& walked : later) {
        walked.total += trace.cost_before(shared);
        next.walked_steps.push_back(std::move(walked));
    }
    next.plan.cost = next.cost_before(next.walked_steps.size());
    next.plan.steps.clear();
    for (const explain::WalkedStep& walked : next.walked_steps) next.plan.steps.push_back(walked.step);
    return next;
}

}  // namespace ploy::editor
