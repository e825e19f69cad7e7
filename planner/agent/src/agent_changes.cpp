#include <algorithm>
#include <cmath>

#include "changes.hpp"
#include "parts.hpp"
#include "places.hpp"
#include "ploy/agent/agent.hpp"
#include "ploy/model/detail/text.hpp"
#include "ploy/search/plan.hpp"
#include "records.hpp"

// The ways in which a game changes an agent. Each checks what it is given, and none calls the game's code.
namespace ploy {
namespace {

Error foreign_id(std::string_view kind) {
    return Error("that " + std::string(kind) + " is not one of this agent's; look it up in `agent.domain()`");
}

Result<> check_amount(const Domain& domain, SlotId slot, std::string_view deed, double amount) {
    if (slot.index() >= domain.slots().size()) return foreign_id("slot");
    if (std::isfinite(amount) && amount >= 0) return {};
    return Error(std::string(deed) + " to " + text::quote(domain[slot].name) +
                 " must be finite and not negative, not " + text::rounded(amount));
}

}  // namespace

Result<> Agent::on(std::string_view name, Strategy strategy) { return mind_->blueprint.on(name, std::move(strategy)); }

Result<> Agent::on(std::string_view name, std::function<Progress(ActionContext&)> run) {
    return mind_->blueprint.on(name, std::move(run));
}

Result<> Agent::set_options(const AgentOptions& options) {
    Result<> result = mind_->blueprint.set_options(options);
    if (result) reconsider();
    return result;
}

void Agent::set_active(bool active) { mind_->active = active; }
void Agent::set_thing(Thing thing) { mind_->thing = thing; }

Result<> Agent::set(FactId fact, double value) {
    detail::Mind& mind = *mind_;
    const Domain& own = mind.domain();
    if (fact.index() >= own.facts().size()) return foreign_id("fact");
    const FactInfo& info = own[fact];
    const double previous = own.get(mind.state, fact);
    if (info.kind == FactKind::stored && previous == value) return {};
    if (Result<> written = own.set(mind.state, fact, value); !written) return written;
    if (info.kind == FactKind::slot)
        detail::note_part_written(mind, info.slot, EnumValue(static_cast<std::size_t>(previous)));
    mind.touch();
    return {};
}

Result<> Agent::set(const model::Assignment& assignment) {
    State after(state(), mind_->memory);
    if (Result<> written = domain().set(after, assignment); !written) return written;
    const FactId fact = *domain().find_fact(assignment.fact);
    return set(fact, domain().get(after, fact));
}

Result<> Agent::damage(SlotId slot, double amount) {
    Result<> checked = check_amount(domain(), slot, "damage", amount);
    if (checked) detail::damage_part(*mind_, slot, amount);
    return checked;
}

Result<> Agent::repair(SlotId slot, double amount) {
    Result<> checked = check_amount(domain(), slot, "a repair", amount);
    if (checked) detail::repair_part(*mind_, slot, amount);
    return checked;
}

Result<> Agent::enable(ActionId action, bool enabled) {
    if (action.index() >= domain().actions().size()) return foreign_id("action");
    if (enabled && !detail::find_record(*mind_, action)) return {};
    detail::ActionRecord& record = detail::record_of(*mind_, action);
    record.disabled = !enabled;
    detail::apply_record(*mind_, record);
    return {};
}

Result<> Agent::enable(GoalId goal, bool enabled) {
    if (goal.index() >= mind_->goals.size()) return foreign_id("goal");
    mind_->goals[goal.index()].disabled = !enabled;
    mind_->touch();
    return {};
}

Result<> Agent::reweight(ActionId action, double scale, double extra) {
    if (action.index() >= domain().actions().size()) return foreign_id("action");
    const Overlay::Entry* entry = overlay().find(action);
    if (scale == (entry ? entry->scale : 1) && extra == (entry ? entry->extra : 0)) return {};
    Result<> adjusted = mind_->need_extras().overlay.reweight(action, scale, extra);
    if (adjusted) detail::note_action_changed(*mind_, action);
    return adjusted;
}

Result<> Agent::reweight(GoalId goal, double scale, double extra) {
    if (goal.index() >= mind_->goals.size()) return foreign_id("goal");
    if (Result<> sound = detail::check_weight(domain()[goal], {scale, extra}); !sound) return sound;
    auto& weights = mind_->need_extras().weights;
    weights.resize(mind_->goals.size());
    weights[goal.index()] = {scale, extra};
    mind_->touch();
    return {};
}

Result<> Agent::set_rule(ActionId action, ActionRule rule) {
    if (action.index() >= domain().actions().size()) return foreign_id("action");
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
    Result<> checked = detail::check_position(position);
    if (checked) mind_->need_extras().position = position;
    return checked;
}

Result<> Agent::set_target(TargetId id, const Target& target) {
    if (id.index() >= domain().targets().size()) return foreign_id("target");
    Result<> checked = detail::check_target(target);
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
    if (action.index() >= domain().actions().size()) return foreign_id("action");
    if (controller() != ControllerKind::player) {
        return Error(text::quote(domain()[action].name) +
                     " was requested, but only an agent with the `player` controller takes requests");
    }
    mind_->requested = action;
    mind_->request_expires = mind_->time + mind_->analysis().controller.buffer;
    return {};
}

void Agent::request_cancel() {
    mind_->cancel_requested = controller() == ControllerKind::player;
    mind_->requested = {};
}

}  // namespace ploy
