#include "ploy/explain/steps.hpp"

#include <cmath>

#include "common.hpp"
#include "ploy/core/text.hpp"

namespace ploy::explain {
namespace {

Path path_of_culprit(const ActionInfo& action, const Expression* culprit) {
    for (std::size_t i = 0; i < action.preconditions.size(); ++i) {
        if (culprit == &action.preconditions[i]) return action.path / "preconditions" / i;
    }
    for (std::size_t i = 0; i < action.effects.size(); ++i) {
        if (culprit == &action.effects[i].value) return action.path / "effects" / i;
    }
    return culprit == &action.cost ? action.path / "cost" : action.path;
}

}  // namespace

std::vector<std::vector<Change>> changes_by_step(const Domain& domain, const Query& query, const Plan& plan) {
    std::vector<std::vector<Change>> changes;
    State state(detail::start_of(domain, query));
    State after;
    for (const Step& step : plan.steps) {
        auto& own = changes.emplace_back();
        if (!domain.apply(step.action, state, after)) continue;
        for (const EffectInfo& effect : domain[step.action].effects) {
            const Change change{effect.fact, domain.get(state, effect.fact), domain.get(after, effect.fact)};
            if (change.from != change.to) own.push_back(change);
        }
        std::swap(state, after);
    }
    return changes;
}

Diagnostics arithmetic_faults(const Domain& domain, const Query& query, const Plan& plan) {
    Diagnostics warnings;
    State after;
    for (std::size_t i = 0; i < domain.actions().size(); ++i) {
        const ActionId action(i);
        Attempt attempt = domain.apply(action, detail::start_of(domain, query), after);
        if (attempt.verdict != Verdict::undefined && attempt.verdict != Verdict::negative_cost) {
            if (!plan.fault || plan.fault->action != action) continue;
            attempt = plan.fault->attempt;
        }
        warnings.push_back({.message = domain.describe(action, attempt),
                            .path = path_of_culprit(domain[action], attempt.culprit),
                            .severity = Severity::warning});
    }
    return warnings;
}

std::string value_text(const Domain& domain, FactId fact, double value) {
    if (std::isnan(value)) return "undefined";
    return domain[fact].type == model::FactType::real ? text::rounded(value)
                                                      : model::to_text(domain.literal(fact, value));
}

}  // namespace ploy::explain
