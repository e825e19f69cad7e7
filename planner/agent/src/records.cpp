#include "records.hpp"

#include <algorithm>

#include "back_off.hpp"
#include "changes.hpp"
#include "setbacks.hpp"

namespace ploy::detail {
namespace {

/// A number that has gone further than predicted has come true as well.
bool came_true(const Mind& mind, const Prediction& prediction) {
    const double actual = mind.domain().get(mind.state, prediction.fact);
    const model::FactType type = mind.domain()[prediction.fact].type;
    if (type == model::FactType::boolean || type == model::FactType::enumeration) return actual == prediction.after;
    return prediction.after < prediction.before ? actual <= prediction.after : actual >= prediction.after;
}

}  // namespace

bool is_spent(const ActionRecord& record, double now) {
    return record.ready_at <= now && record.failures == 0 && record.tries == 0 && !record.disabled &&
           !record.shunned() && !record.fault_reported;
}

const ActionRecord* find_record(const Mind& mind, ActionId action) {
    if (!mind.extras) return nullptr;
    const auto& records = mind.extras->records;
    const auto found = std::ranges::lower_bound(records, action, {}, &ActionRecord::action);
    return found != records.end() && found->action == action ? &*found : nullptr;
}

ActionRecord& record_of(Mind& mind, ActionId action) {
    auto& records = mind.need_extras().records;
    if (const ActionRecord* found = find_record(mind, action)) return records[found - records.data()];
    if (records.size() == records.capacity()) {
        std::erase_if(records, [&](const ActionRecord& record) { return is_spent(record, mind.time); });
    }
    return *records.insert(std::ranges::lower_bound(records, action, {}, &ActionRecord::action), {.action = action});
}

void apply_record(Mind& mind, const ActionRecord& record) {
    Extras& extras = *mind.extras;
    extras.shunned = static_cast<std::size_t>(std::ranges::count_if(extras.records, &ActionRecord::shunned));
    const bool enabled = !record.disabled && !record.shunned();
    const Overlay::Entry* entry = extras.overlay.find(record.action);
    if (enabled == (!entry || entry->enabled)) return;
    extras.overlay.enable(record.action, enabled);
    note_action_changed(mind, record.action);
}

void back_off(Mind& mind, ActionId action, Thing thing, Cause cause, double now) {
    const double first_wait = mind.domain().written(action).backoff.value_or(mind.options().backoff);
    record_of(mind, action).tries = 0;
    if (thing != Thing::none && note_setback(mind, action, thing, cause, first_wait, now) == Blame::thing) return;
    if (first_wait <= 0) return;
    ActionRecord& record = record_of(mind, action);
    begin_back_off(mind, record, first_wait, now);
    apply_record(mind, record);
}

void forgive(Mind& mind, ActionId action, Thing thing) {
    if (mind.extras) note_success(mind, action, thing);
    if (!find_record(mind, action)) return;
    ActionRecord& record = record_of(mind, action);
    record.failures = 0;
    record.tries = 0;
}

void lift_back_offs(Mind& mind) {
    if (!mind.extras) return;
    if (!mind.extras->setbacks.empty()) lift_setbacks(mind);
    if (mind.extras->shunned == 0) return;
    for (ActionRecord& record : mind.extras->records) {
        const bool rested = back_off_is_over(mind, record);
        const bool sustained = record.unsustained && all_hold(mind.domain()[record.action].sustain, mind.state);
        if (rested) record.avoided = false;
        if (sustained) record.unsustained = false;
        if (rested || sustained) apply_record(mind, record);
    }
}

void note_predictions(Mind& mind, ActionId action, StateView after) {
    const Domain& domain = mind.domain();
    auto& predictions = mind.need_extras().predictions;
    predictions.clear();
    for (const EffectInfo& effect : domain[action].effects) {
        if (!is_prediction(domain, effect)) continue;
        predictions.push_back({effect.fact, domain.get(mind.state, effect.fact), domain.get(after, effect.fact)});
    }
}

void judge_predictions(Mind& mind) {
    if (!mind.extras || !mind.extras->on_trial.valid()) return;
    const ActionId action = std::exchange(mind.extras->on_trial, {});
    const Thing thing = std::exchange(mind.extras->tried_on, Thing::none);
    if (std::ranges::all_of(mind.extras->predictions, [&](const Prediction& each) { return came_true(mind, each); })) {
        return forgive(mind, action, thing);
    }
    if (++record_of(mind, action).tries < mind.domain()[action].max_tries) return;
    mind.emit({.kind = EventKind::give_up, .action = action});
    back_off(mind, action, thing, Cause::none, mind.time);
}

}  // namespace ploy::detail
