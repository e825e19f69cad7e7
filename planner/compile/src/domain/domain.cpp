#include "ploy/search/domain.hpp"

#include <algorithm>
#include <cmath>

#include "domain/domain_data.hpp"
#include "ploy/core/text.hpp"

namespace ploy {
namespace {

template <class Items>
Error unknown_item(const Items& items, std::string_view name, const std::string& what) {
    if (std::string fault = detail::whole_family_fault(items, name); !fault.empty()) return Error(std::move(fault));
    return Error("there is no " + what + ' ' + text::quote(name) +
                 text::suggest(name, text::names_of(items), items.empty() ? "this agent has none" : ""));
}

/// A false precondition comes before an undefined one, since it may be the guard that the author wrote for it.
Attempt check_preconditions(const ActionInfo& action, StateView state) {
    if (!action.enabled.holds(state)) return {.verdict = Verdict::part_disabled, .culprit = &action.enabled};
    Attempt attempt;
    for (const Expression& condition : action.preconditions) {
        const double value = condition.evaluate(state);
        if (value == 0) return {.verdict = Verdict::precondition_false, .culprit = &condition};
        if (std::isnan(value) && attempt) attempt = {.verdict = Verdict::undefined, .culprit = &condition};
    }
    return attempt;
}

}  // namespace

const model::Agent& Domain::agent() const { return data_->agent; }
const BodyDescription& Domain::body_description() const { return data_->body_description; }
std::span<const FactInfo> Domain::facts() const { return data_->facts; }
std::span<const ActionInfo> Domain::actions() const { return data_->actions; }
std::span<const GoalInfo> Domain::goals() const { return data_->goals; }
std::span<const SlotInfo> Domain::slots() const { return data_->slots; }
std::span<const TargetInfo> Domain::targets() const { return data_->targets; }
std::span<const ThingTypeInfo> Domain::thing_types() const { return data_->thing_types; }
std::span<const std::string> Domain::channels() const { return data_->channels; }
const Expression& Domain::travel_cost() const { return data_->travel_cost; }
double Domain::wait_cost() const { return data_->wait_cost(); }
const State& Domain::initial_state() const { return data_->initial; }

Result<FactId> Domain::find_fact(std::string_view name) const {
    if (const FactId* id = detail::look_up(data_->fact_ids, name)) return id_of(*id);
    return unknown_item(data_->facts, name, "fact");
}

Result<ActionId> Domain::find_action(std::string_view name) const {
    if (const ActionId* id = detail::look_up(data_->action_ids, name)) return id_of(*id);
    return unknown_item(data_->actions, name, "action");
}

Result<GoalId> Domain::find_goal(std::string_view name) const {
    if (const GoalId* id = detail::look_up(data_->goal_ids, name)) return id_of(*id);
    return unknown_item(data_->goals, name, "goal");
}

Result<ThingTypeId> Domain::find_thing_type(std::string_view name) const {
    if (const ThingTypeId* id = detail::look_up(data_->thing_type_ids, name)) return id_of(*id);
    return unknown_item(data_->thing_types, name, "thing type");
}

Result<SlotId> Domain::find_slot(std::string_view name) const {
    const auto found = std::ranges::find(data_->slots, name, &SlotInfo::name);
    if (found != data_->slots.end()) return id_of(SlotId(found - data_->slots.begin()));
    return unknown_item(data_->slots, name, "slot");
}

Result<FactId> Domain::find_fact(std::string_view name, model::FactType type) const {
    auto found = find_fact(name);
    if (!found) return found;
    const model::FactType actual = (*this)[*found].type;
    if (actual == type || (type == model::FactType::real && actual == model::FactType::integer)) return found;
    return Error(text::quote(name) + " is " + detail::type_phrase(actual) + ", not " + detail::type_phrase(type));
}

Attempt Domain::apply(ActionId action, StateView state, State& after) const {
    action = data_->own.action(action);
    if (!action.valid()) return {.verdict = Verdict::part_disabled};
    const ActionInfo& info = data_->actions[action.index()];
    if (const Attempt blocked = check_preconditions(info, state); !blocked) return blocked;
    after.assign(state);
    for (const EffectInfo& effect : info.effects) {
        const double value = effect.value.evaluate(state);
        const detail::Interval range = data_->ranges[effect.fact.index()];
        if (std::isnan(value)) return {.verdict = Verdict::undefined, .culprit = &effect.value};
        if (value < range.low || value > range.high)
            return {.verdict = Verdict::out_of_range, .culprit = &effect.value};
        data_->fields[effect.fact.index()].write(after.words().data(), value);
    }
    const double cost = info.cost.evaluate(state);
    if (std::isnan(cost)) return {.verdict = Verdict::undefined, .culprit = &info.cost};
    if (cost < 0) return {.verdict = Verdict::negative_cost, .culprit = &info.cost};
    return {.cost = cost};
}

std::string Domain::describe(ActionId action, const Attempt& attempt) const {
    const std::string name = text::quote((*this)[action].name);
    const std::string culprit = attempt.culprit ? text::quote(attempt.culprit->text()) : "the game's rule for it";
    switch (attempt.verdict) {
        case Verdict::applies: return name + " applies";
        case Verdict::part_disabled:
        case Verdict::precondition_false: return name + " needs " + culprit;
        case Verdict::out_of_range: return name + " does not apply, as " + culprit + " would leave the fact's range";
        case Verdict::undefined:
            return name + " does not apply, as " + culprit +
                   (attempt.culprit ? ' ' + std::string(detail::ways_to_be_undefined(attempt.culprit->program().code)) +
                                          "; add a precondition that rules this out"
                                    : " gives a cost that is not finite");
        case Verdict::negative_cost:
            return name + " does not apply, as " + culprit + " makes its cost negative; keep it at 0 or more";
    }
    return {};
}

bool Domain::wanted(GoalId goal, StateView state) const {
    goal = data_->own.goal(goal);
    if (!goal.valid()) return false;
    const GoalInfo& info = data_->goals[goal.index()];
    return info.enabled.holds(state) && all_hold(info.when, state);
}

bool Domain::met(GoalId goal, StateView state) const {
    goal = data_->own.goal(goal);
    if (!goal.valid()) return false;
    const GoalInfo& info = data_->goals[goal.index()];
    return !info.endless && all_hold(info.conditions, state);
}

}  // namespace ploy
