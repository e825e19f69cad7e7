#include <cmath>

#include "ploy/agent/agent.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "ploy/search/plan.hpp"
#include "teams/fact_board.hpp"
#include "things/locating.hpp"

// The ways in which a game changes an agent. Each checks what it is given, and none calls the game's code.
namespace ploy {
namespace {

Result<> refuse_id(detail::AgentParts& agent, std::string_view kind) {
    return agent.noted(
        Error("that " + std::string(kind) + " is not one of this agent's; look it up in `agent.domain()`"));
}

Result<> check_amount(detail::AgentParts& agent, SlotId slot, std::string_view deed, double amount) {
    if (!slot.valid()) return refuse_id(agent, "slot");
    if (std::isfinite(amount) && amount >= 0) return {};
    return agent.noted(Error(std::string(deed) + " to " + text::quote(agent.domain()[slot].name) +
                             " must be finite and not negative, not " + text::rounded(amount)));
}

}  // namespace

// These three check first, or the Blueprint would keep the refusal too, in a copy of itself.
Result<> Agent::on(std::string_view name, Strategy strategy) {
    const Result<> known = core_->noted(detail::check_bindable(domain(), name));
    return known ? core_->blueprint.on(name, std::move(strategy)) : known;
}

Result<> Agent::off(std::string_view name) {
    const Result<> bound = core_->noted(detail::check_bound(core_->shared(), name));
    return bound ? core_->blueprint.off(name) : bound;
}

Result<> Agent::set_options(const AgentOptions& options) {
    if (Result<> sound = core_->noted(detail::check_options(options)); !sound) return sound;
    reconsider();
    return core_->blueprint.set_options(options);
}

Result<> Agent::on(std::string_view name, std::function<Progress(ActionContext&)> run) {
    return on(name, Strategy{.run = std::move(run)});
}

void Agent::set_active(bool active) { core_->controls.set_active(active); }
Result<> Agent::set_think_interval(int ticks, std::uint32_t offset) {
    if (ticks < 1 || ticks > longest_think_interval) {
        return core_->noted(Error("a think interval must be from 1 to " + std::to_string(longest_think_interval) +
                                  " ticks, not " + std::to_string(ticks)));
    }
    core_->controls.set_think_interval(static_cast<std::uint8_t>(ticks), offset);
    return {};
}

void Agent::set_thing(Thing thing) { core_->thing = thing; }

Result<> Agent::set(FactId fact, double value) {
    const Domain& own = domain();
    fact = own.id_of(fact);
    if (!fact.valid()) return refuse_id(*core_, "fact");
    if (own[fact].thing_type.valid())
        return core_->noted(
            Error(text::quote(own[fact].name) + " is a fact of each such thing; set it with `Things::set`"));
    value = decimal::from_game(value);
    if (own[fact].shared && detail::note_sensed(*core_, fact, value)) return {};
    if (own[fact].kind == FactKind::stored && own.get(state(), fact) == value) return {};
    if (Result<> written = core_->facts.set(own, fact, value, core_->events); !written) return core_->noted(written);
    core_->touch();
    return {};
}

Result<> Agent::set_value(FactId fact, EnumValue value) {
    if (!domain().id_of(fact).valid()) return refuse_id(*core_, "fact");
    value = domain().id_of(fact, value);
    if (value.valid()) return set(fact, static_cast<double>(value.index()));
    return core_->noted(Error(text::quote(domain()[fact].name) + " has no such value; look it up with `find_value`"));
}

Result<> Agent::set(const model::Assignment& assignment) {
    State after(state(), core_->memory());
    if (Result<> written = domain().set(after, assignment); !written) return core_->noted(written);
    const FactId fact = *domain().find_fact(assignment.fact);
    return set(fact, domain().get(after, fact));
}

Result<> Agent::damage(SlotId slot, double amount) {
    slot = domain().id_of(slot);
    Result<> checked = check_amount(*core_, slot, "damage", amount);
    if (checked && core_->facts.damage(domain(), slot, decimal::from_game(amount), core_->events)) core_->touch();
    return checked;
}

Result<> Agent::repair(SlotId slot, double amount) {
    slot = domain().id_of(slot);
    Result<> checked = check_amount(*core_, slot, "a repair", amount);
    if (checked && core_->facts.repair(domain(), slot, decimal::from_game(amount), core_->events)) core_->touch();
    return checked;
}

Result<> Agent::enable(ActionId action, bool enabled) {
    action = domain().id_of(action);
    if (!action.valid()) return refuse_id(*core_, "action");
    if (enabled == (core_->history.or_empty().exclusion(action) != detail::Exclusion::disabled)) return {};
    core_->history.ensure(core_->memory()).enable(action, enabled);
    core_->planner.note_history_changed(core_->situation(), Trigger::game);
    core_->channel.disturb();
    return {};
}

Result<> Agent::enable(GoalId goal, bool enabled) {
    goal = domain().id_of(goal);
    if (!goal.valid()) return refuse_id(*core_, "goal");
    core_->planner.goals().enable(goal, enabled);
    return {};
}

Result<> Agent::reweight(ActionId action, double scale, double extra) {
    action = domain().id_of(action);
    if (!action.valid()) return refuse_id(*core_, "action");
    const Overlay::Entry* entry = overlay().find(action);
    if (scale == (entry ? entry->scale : 1) && extra == (entry ? entry->extra : 0)) return {};
    Result<> adjusted = core_->history.ensure(core_->memory()).reweight(action, scale, extra);
    if (adjusted) core_->planner.goals().note_changed(core_->situation().relevance(), action, Trigger::game);
    return core_->noted(adjusted);
}

Result<> Agent::reweight(GoalId goal, double scale, double extra) {
    goal = domain().id_of(goal);
    if (!goal.valid()) return refuse_id(*core_, "goal");
    if (Result<> sound = detail::check_weight(domain()[goal], {scale, extra}); !sound) return core_->noted(sound);
    core_->planner.goals().reweight(goal, {scale, extra});
    return {};
}

Result<> Agent::set_rule(ActionId action, ActionRule rule) {
    action = domain().id_of(action);
    if (!action.valid()) return refuse_id(*core_, "action");
    core_->history.ensure(core_->memory()).set_rule(domain(), action, std::move(rule));
    core_->planner.goals().note_changed(core_->situation().relevance(), action, Trigger::game);
    return {};
}

void Agent::reconsider() { core_->planner.goals().reconsider(); }

Result<> Agent::set_position(Point position) {
    Result<> checked = core_->noted(detail::check_position(position));
    if (checked) core_->targets.ensure(core_->memory()).set_position(position);
    return checked;
}

Result<> Agent::set_target(TargetId id, const Target& target) {
    id = domain().id_of(id);
    if (!id.valid()) return refuse_id(*core_, "target");
    Result<> checked = core_->noted(detail::check_position(target.place.position));
    if (checked) detail::update_target(*core_, id, target);
    return checked;
}

void Agent::set_controller(ControllerKind kind) {
    if (core_->controls.choose(kind)) core_->touch();
}

void Agent::know_all(bool known) {
    detail::Neighbourhood* near = core_->near ? &*core_->near : nullptr;
    if (!near || (near->knows_all == known && near->exceptions.empty())) return;
    near->knows_all = known;
    near->exceptions.clear();
    near->has_learnt = true;
}

void Agent::know(Thing thing, bool known) {
    if (core_->near && core_->near->know(thing, known)) core_->near->has_learnt = true;
}

Result<> Agent::request(ActionId action, Thing thing) {
    action = domain().id_of(action);
    if (!action.valid()) return refuse_id(*core_, "action");
    if (controller() != ControllerKind::player) {
        return core_->noted(Error(text::quote(domain()[action].name) +
                                  " was requested, but only an agent with the `player` controller takes requests"));
    }
    core_->controls.request({action, thing}, core_->time + core_->analysis().controller.buffer, core_->memory());
    return {};
}

void Agent::request_cancel() {
    if (controller() == ControllerKind::player) return core_->controls.request_cancel(core_->memory());
    core_->events.refuse("a cancel was requested, but only an agent with the `player` controller takes requests");
}

}  // namespace ploy
