#include "ploy/explain/steps.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "common.hpp"
#include "known_things.hpp"
#include "ploy/core/text.hpp"
#include "ploy/search/plan_walk.hpp"
#include "scenario.hpp"

namespace ploy::explain {
namespace {

Path path_of_culprit(const ActionInfo& action, const Expression* culprit) {
    for (std::size_t i = 0; i < action.preconditions.size(); ++i) {
        if (culprit == &action.preconditions[i]) return action.path / "preconditions" / i;
    }
    for (std::size_t i = 0, written = 0; i < action.effects.size(); ++i) {
        // An effect whose index is a fact is there once for each member of the family.
        if (i > 0 && action.effects[i].value.text() != action.effects[i - 1].value.text()) ++written;
        if (culprit == &action.effects[i].value) return action.path / "effects" / written;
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

std::vector<Requirement> named_for(const Domain& domain, const Things* things, Thing thing,
                                   std::vector<Requirement> all) {
    for (Requirement& one : all) {
        one.text = detail::with_name_of(domain, things, thing, std::move(one.text));
        one.values = detail::with_name_of(domain, things, thing, std::move(one.values));
    }
    return all;
}

std::vector<Thing> things_to_remember(const Domain& domain, const Query& query, std::span<const ThingAction> steps) {
    std::set<Thing> things(query.among.awareness.remembered.begin(), query.among.awareness.remembered.end());
    for (const ThingAction& step : steps) {
        if (detail::knows_of(domain, query, step.thing)) things.insert(step.thing);
    }
    return {things.begin(), things.end()};
}

/// A fault that trying the action at the start shows, and the thing that it was tried on.
std::optional<std::pair<Attempt, Thing>> fault_at_start(const Domain& domain, const Query& query, ActionId action,
                                                        std::span<const Thing> things) {
    State after;
    for (const Thing thing : things) {
        const Attempt attempt = domain.apply(action, detail::start_with(domain, query, thing), after);
        if (attempt.verdict == Verdict::undefined || attempt.verdict == Verdict::negative_cost)
            return std::pair(attempt, thing);
    }
    return std::nullopt;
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
        const Change change{effect.fact, domain.get(step.before, effect.fact), domain.get(step.after, effect.fact),
                            domain[effect.fact].thing_type.valid() ? step.step.thing : Thing::none};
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
    /// The search reports a fault of any other thing that it had a use for.
    constexpr std::size_t most_things = 100;
    const detail::Scenario scenario(domain, query);
    const Query own = scenario.query();
    Diagnostics warnings;
    ThingTypeId type;
    std::vector<Thing> things{Thing::none};
    for (std::size_t i = 0; i < domain.actions().size(); ++i) {
        const ActionId action(i);
        if (domain[action].thing_type != type) {
            type = domain[action].thing_type;
            things = detail::unlike_things(domain, own, type);
            things.resize(std::min(things.size(), most_things));
        }
        auto fault = fault_at_start(domain, own, action, things);
        if (!fault && plan.fault && plan.fault->action == action) fault = {plan.fault->attempt, Thing::none};
        if (!fault) continue;
        const auto& [attempt, thing] = *fault;
        warnings.push_back(
            warning_at(path_of_culprit(domain[action], attempt.culprit),
                       detail::with_name_of(domain, own.among.things, thing, domain.describe(action, attempt))));
    }
    return warnings;
}

std::string fact_name(const Domain& domain, const Things* things, FactId fact, Thing thing) {
    const FactInfo& info = domain[fact];
    if (!info.thing_type.valid() || things == nullptr || things->type_of(thing) != info.thing_type) return info.name;
    return things->name(thing) + info.name.substr(domain[info.thing_type].name.size());
}

std::string value_text(const Domain& domain, FactId fact, double value) {
    if (std::isnan(value)) return "undefined";
    return domain[fact].type == model::FactType::real ? text::rounded(value)
                                                      : model::to_text(domain.literal(fact, value));
}

std::vector<WalkedStep> walk(const Domain& domain, const Query& query, std::span<const ThingAction> steps) {
    detail::Scenario scenario(domain, query);
    // A walk that starts again further on must still know of the things that it set out for.
    const std::vector<Thing> remembered = things_to_remember(domain, scenario.query(), steps);
    std::vector<WalkedStep> stages;
    stages.reserve(steps.size());
    PlanWalk walker;
    walker.start(domain, scenario.query());
    std::size_t restarted = 0;
    for (const ThingAction& step : steps) {
        WalkedStep stage{.step = {.action = step.action, .thing = step.thing},
                         .before = State(walker.state_with(step.thing)),
                         .after = State()};
        if (const auto taken = walker.take(step)) {
            stage.step = *taken;
            stage.after.assign(walker.state_with(step.thing));
        } else {
            force_effects(domain, stage);
        }
        stage.position = walker.position();
        stage.total = walker.cost();
        stages.push_back(std::move(stage));
        if (stages.back().applies) continue;

        scenario.advance(std::span(stages).subspan(std::exchange(restarted, stages.size())));
        Query rest = scenario.query();
        rest.origin = walker.position();
        rest.among.awareness.remembered = remembered;
        walker.start(domain, rest, walker.cost());
    }
    return stages;
}

std::vector<WalkedStep> walk(const Domain& domain, const Query& query, std::span<const ActionId> actions) {
    std::vector<ThingAction> steps;
    steps.reserve(actions.size());
    for (const ActionId action : actions) steps.push_back({action});
    return walk(domain, query, steps);
}

std::vector<WalkedStep> walk(const Domain& domain, const Query& query, const Plan& plan) {
    return walk(domain, query, detail::steps_of(plan));
}

State state_after(const Domain& domain, const Query& query, std::span<const WalkedStep> steps, Thing thing) {
    detail::Scenario scenario(domain, query);
    scenario.advance(steps);
    return detail::start_with(domain, scenario.query(), thing);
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

std::vector<Requirement> requirements(const Domain& domain, const Things* things, const ThingAction& step,
                                      StateView state) {
    const Thing thing = domain[step.action].thing_type.valid() ? step.thing : Thing::none;
    return named_for(domain, things, thing, requirements(domain, step.action, state));
}

std::vector<Requirement> requirements(const Domain& domain, const Things* things, const ThingGoal& goal,
                                      StateView state) {
    return named_for(domain, things, goal.thing, requirements(domain, goal.goal, state));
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
            const ThingAction step{stage.step.action, stage.step.thing};
            warnings.push_back(warning_at(
                path, "step " + std::to_string(number) + ", " + text::quote(name_of(domain, query.among.things, step)) +
                          ", would be cancelled at once, since its `while` condition " +
                          text::quote(action.sustain[i].text()) + " is false there; make that a precondition too"));
        }
    }
    return warnings;
}

}  // namespace ploy::explain
