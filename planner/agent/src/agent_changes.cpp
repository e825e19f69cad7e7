#include <algorithm>
#include <cmath>

#include "changes.hpp"
#include "parts.hpp"
#include "places.hpp"
#include "ploy/agent/agent.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "ploy/search/plan.hpp"
#include "records.hpp"

// The ways in which a game changes an agent. Each checks what it is given, and none calls the game's code.
namespace ploy {
namespace {

Result<> refuse_id(detail::Mind& mind, std::string_view kind) {
    return mind.noted(
        Error("that " + std::string(kind) + " is not one of this agent's; look it up in `agent.domain()`"));
}

Result<> check_amount(detail::Mind& mind, SlotId slot, std::string_view deed, double amount) {
    if (!slot.valid()) return refuse_id(mind, "slot");
    if (std::isfinite(amount) && amount >= 0) return {};
    return mind.noted(Error(std::string(deed) + " to " + text::quote(mind.domain()[slot].name) +
                            " must be finite and not negative, not " + text::rounded(amount)));
}

}  // namespace

// These three check first, or the Blueprint would keep the refusal too, in a copy of itself.
Result<> Agent::on(std::string_view name, Strategy strategy) {
    const Result<> known = mind_->noted(detail::check_bindable(domain(), name));
    return known ? mind_->blueprint.on(name, std::move(strategy)) : known;
}

Result<> Agent::off(std::string_view name) {
    const Result<> bound = mind_->noted(detail::check_bound(mind_->shared(), name));
    return bound ? mind_->blueprint.off(name) : bound;
}

Result<> Agent::set_options(const AgentOptions& options) {
    if (Result<> sound = mind_->noted(detail::check_options(options)); !sound) return sound;
    reconsider();
    return mind_->blueprint.set_options(options);
}

Result<> Agent::on(std::string_view name, std::function<Progress(ActionContext&)> run) {
    return on(name, Strategy{.run = std::move(run)});
}

void Agent::set_active(bool active) { mind_->active = active; }
void Agent::set_thing(Thing thing) { mind_->thing = thing; }

Result<> Agent::set(FactId fact, double value) {
    detail::Mind& mind = *mind_;
    const Domain& own = mind.domain();
    fact = domain().id_of(fact);
    if (!fact.valid()) return refuse_id(*mind_, "fact");
    value = decimal::from_game(value);
    const FactInfo& info = own[fact];
    const double previous = own.get(mind.state, fact);
    if (info.kind == FactKind::stored && previous == value) return {};
    if (Result<> written = own.set(mind.state, fact, value); !written) return mind.noted(written);
    if (info.kind == FactKind::slot)
        detail::note_part_written(mind, info.slot, EnumValue(static_cast<std::size_t>(previous)));
    mind.touch();
    return {};
}

Result<> Agent::set_value(FactId fact, EnumValue value) {
    if (!domain().id_of(fact).valid()) return refuse_id(*mind_, "fact");
    value = domain().id_of(fact, value);
    if (value.valid()) return set(fact, static_cast<double>(value.index()));
    return mind_->noted(Error(text::quote(domain()[fact].name) + " has no such value; look it up with `find_value`"));
}

Result<> Agent::set(const model::Assignment& assignment) {
    State after(state(), mind_->memory);
    if (Result<> written = domain().set(after, assignment); !written) return mind_->noted(written);
    const FactId fact = *domain().find_fact(assignment.fact);
    return set(fact, domain().get(after, fact));
}

Result<> Agent::damage(SlotId slot, double amount) {
    slot = domain().id_of(slot);
    Result<> checked = check_amount(*mind_, slot, "damage", amount);
    if (checked) detail::damage_part(*mind_, slot, decimal::from_game(amount));
    return checked;
}

Result<> Agent::repair(SlotId slot, double amount) {
    slot = domain().id_of(slot);
    Result<> checked = check_amount(*mind_, slot, "a repair", amount);
    if (checked) detail::repair_part(*mind_, slot, decimal::from_game(amount));
    return checked;
}

Result<> Agent::enable(ActionId action, bool enabled) {
    action = domain().id_of(action);
    if (!action.valid()) return refuse_id(*mind_, "action");
    if (enabled && !detail::find_record(*mind_, action)) return {};
    detail::ActionRecord& record = detail::record_of(*mind_, action);
    record.disabled = !enabled;
    detail::apply_record(*mind_, record);
    return {};
}

Result<> Agent::enable(GoalId goal, bool enabled) {
    goal = domain().id_of(goal);
    if (!goal.valid()) return refuse_id(*mind_, "goal");
    mind_->goals[goal.index()].disabled = !enabled;
    mind_->touch();
    return {};
}

Result<> Agent::reweight(ActionId action, double scale, double extra) {
    action = domain().id_of(action);
    if (!action.valid()) return refuse_id(*mind_, "action");
    const Overlay::Entry* entry = overlay().find(action);
    if (scale == (entry ? entry->scale : 1) && extra == (entry ? entry->extra : 0)) return {};
    Result<> adjusted = mind_->need_extras().overlay.reweight(action, scale, extra);
    if (adjusted) detail::note_action_changed(*mind_, action);
    return mind_->noted(adjusted);
}

Result<> Agent::reweight(GoalId goal, double scale, double extra) {
    goal = domain().id_of(goal);
    if (!goal.valid()) return refuse_id(*mind_, "goal");
    if (Result<> sound = detail::check_weight(domain()[goal], {scale, extra}); !sound) return mind_->noted(sound);
    auto& weights = mind_->need_extras().weights;
    weights.resize(mind_->goals.size());
    weights[goal.index()] = {scale, extra};
    mind_->touch();
    return {};
}

Result<> Agent::set_rule(ActionId action, ActionRule rule) {
    action = domain().id_of(action);
    if (!action.valid()) return refuse_id(*mind_, "action");
    detail::Extras& extras = mind_->need_extras();
    std::erase_if(extras.rules, [&](const detail::GameRule& old) { return old.action == action; });
    if (rule) extras.rules.push_back({action, rule, domain()});
    extras.overlay.set_rule(action, std::move(rule));
    detail::note_action_changed(*mind_, action);
    return {};
}

void Agent::reconsider() {
    mind_->thought.exhausted_until = 0;
    detail::mark_all_stale(*mind_);
}

Result<> Agent::set_position(Point position) {
    Result<> checked = mind_->noted(detail::check_position(position));
    if (checked) mind_->need_extras().position = position;
    return checked;
}

Result<> Agent::set_target(TargetId id, const Target& target) {
    id = domain().id_of(id);
    if (!id.valid()) return refuse_id(*mind_, "target");
    Result<> checked = mind_->noted(detail::check_target(target));
    if (checked) detail::update_target(*mind_, id, target);
    return checked;
}

void Agent::set_controller(ControllerKind kind) {
    mind_->own_controller = true;
    if (std::exchange(mind_->controller, kind) == kind) return;
    mind_->touch();
    mind_->requested = {};
    mind_->cancel_requested = false;
}

Result<> Agent::request(ActionId action) {
    action = domain().id_of(action);
    if (!action.valid()) return refuse_id(*mind_, "action");
    if (controller() != ControllerKind::player) {
        return mind_->noted(Error(text::quote(domain()[action].name) +
                                  " was requested, but only an agent with the `player` controller takes requests"));
    }
    mind_->requested = action;
    mind_->request_expires = mind_->time + mind_->analysis().controller.buffer;
    return {};
}

void Agent::request_cancel() {
    if (controller() != ControllerKind::player) {
        mind_->note_refusal("a cancel was requested, but only an agent with the `player` controller takes requests");
    }
    mind_->cancel_requested = controller() == ControllerKind::player;
    mind_->requested = {};
}

}  // namespace ploy
