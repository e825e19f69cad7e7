#include "ploy/explain/steps.hpp"

#include <algorithm>
#include <cmath>
#include <set>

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

void force_effects(const Domain& domain, WalkedStep& stage) {
    stage.applies = false;
    stage.after = stage.before;
    for (const EffectInfo& effect : domain[stage.step.action].effects)
        domain.set(stage.after, effect.fact, effect.value.evaluate(stage.before));
}

/// A lone bool needs no value shown, since `holds` gives it.
std::string values_read(const Domain& domain, const Expression& condition, StateView state) {
    const std::span<const FactId> facts = condition.reads();
    if (facts.size() == 1 && domain[facts[0]].type == model::FactType::boolean &&
        condition.text().ends_with(domain[facts[0]].name)) {
        return {};
    }
    return detail::values_of(domain, facts, state);
}

void add_requirements(const Domain& domain, std::span<const Expression> conditions, StateView state, const Path& list,
                      std::vector<Requirement>& all, const std::string& prefix = {}) {
    for (std::size_t i = 0; i < conditions.size(); ++i) {
        const Expression& one = conditions[i];
        all.push_back({prefix + one.text(), one.holds(state), values_read(domain, one, state), list / i});
    }
}

}  // namespace

std::vector<std::vector<Change>> changes_by_step(const Domain& domain, const Query& query, const Plan& plan) {
    std::vector<std::vector<Change>> changes;
    for (const WalkedStep& stage : walk(domain, query, plan)) changes.push_back(changes_of(domain, stage));
    return changes;
}

std::vector<Change> changes_of(const Domain& domain, const WalkedStep& step) {
    std::vector<Change> changes;
    for (const EffectInfo& effect : domain[step.step.action].effects) {
        const Change change{effect.fact, domain.get(step.before, effect.fact), domain.get(step.after, effect.fact)};
        if (change.from != change.to) changes.push_back(change);
    }
    return changes;
}

WalkedStep fold(std::span<const WalkedStep> steps, const StepRun& run) {
    WalkedStep whole = steps[run.first + run.count - 1];
    whole.before = steps[run.first].before;
    for (const WalkedStep& earlier : steps.subspan(run.first, run.count - 1)) {
        whole.step.cost += earlier.step.cost;
        whole.step.travel += earlier.step.travel;
        whole.step.wait += earlier.step.wait;
        whole.applies = whole.applies || earlier.applies;
    }
    return whole;
}

std::string cost_text(const Plan& plan) {
    if (plan.status != PlanStatus::approximate) return text::rounded(plan.cost);
    return text::rounded(plan.cost) + " (the cheapest is at least " + text::rounded(plan.lower_bound) + ')';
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
        warnings.push_back(
            warning_at(path_of_culprit(domain[action], attempt.culprit), domain.describe(action, attempt)));
    }
    return warnings;
}

std::string value_text(const Domain& domain, FactId fact, double value) {
    if (std::isnan(value)) return "undefined";
    return domain[fact].type == model::FactType::real ? text::rounded(value)
                                                      : model::to_text(domain.literal(fact, value));
}

std::vector<WalkedStep> walk(const Domain& domain, const Query& query, std::span<const ActionId> actions) {
    std::vector<WalkedStep> stages;
    stages.reserve(actions.size());
    const WalkedStep start{
        .before = State(), .after = State(detail::start_of(domain, query)), .position = query.origin};
    for (const ActionId action : actions) {
        const WalkedStep& last = stages.empty() ? start : stages.back();
        WalkedStep stage{.step = {action}, .before = last.after, .after = State(), .position = last.position};
        if (const auto step = take_step(domain, query, action, stage.before, stage.after, stage.position, last.total)) {
            stage.step = *step;
        } else {
            force_effects(domain, stage);
        }
        stage.total = last.total + stage.step.cost;
        stages.push_back(std::move(stage));
    }
    return stages;
}

std::vector<WalkedStep> walk(const Domain& domain, const Query& query, const Plan& plan) {
    std::vector<ActionId> actions(plan.steps.size());
    std::ranges::transform(plan.steps, actions.begin(), &Step::action);
    return walk(domain, query, actions);
}

std::vector<Change> differences(const Domain& domain, StateView from, StateView to) {
    std::vector<Change> changes;
    for (std::size_t i = 0; i < domain.facts().size(); ++i) {
        const Change change{domain.id_of(FactId(i)), domain.get(from, FactId(i)), domain.get(to, FactId(i))};
        if (change.from != change.to && !(std::isnan(change.from) && std::isnan(change.to))) changes.push_back(change);
    }
    return changes;
}

std::vector<Requirement> requirements(const Domain& domain, ActionId action, StateView state) {
    const ActionInfo& info = domain[action];
    std::vector<Requirement> all;
    if (info.slot.valid()) {
        all.push_back({"its part enables it", info.enabled.holds(state),
                       detail::values_of(domain, {&domain[info.slot].fact, 1}, state), info.path});
    }
    add_requirements(domain, info.preconditions, state, info.path / "preconditions", all);
    add_requirements(domain, info.sustain, state, info.path / "while", all, "while ");
    return all;
}

std::vector<Requirement> requirements(const Domain& domain, GoalId goal, StateView state) {
    std::vector<Requirement> all;
    add_requirements(domain, domain[goal].conditions, state, domain[goal].path / "conditions", all);
    return all;
}

Diagnostics doomed_steps(const Domain& domain, const Query& query, const Plan& plan) {
    Diagnostics warnings;
    std::set<Path> warned;
    std::size_t number = 0;
    for (const WalkedStep& stage : walk(domain, query, plan)) {
        ++number;
        const ActionInfo& action = domain[stage.step.action];
        // An action that takes one tick is over before anything could cancel it.
        if (!action.strategy && action.duration.value_or(0) <= 0) continue;
        for (std::size_t i = 0; i < action.sustain.size(); ++i) {
            const Path path = action.path / "while" / i;
            if (action.sustain[i].holds(stage.before) || !warned.insert(path).second) continue;
            warnings.push_back(warning_at(path, "step " + std::to_string(number) + ", " + text::quote(action.name) +
                                                    ", would be cancelled at once, since its `while` condition " +
                                                    text::quote(action.sustain[i].text()) +
                                                    " is false there; make that a precondition too"));
        }
    }
    return warnings;
}

}  // namespace ploy::explain
