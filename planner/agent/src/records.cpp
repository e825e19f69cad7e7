#include "records.hpp"

#include <algorithm>
#include <cmath>

#include "changes.hpp"

namespace ploy::detail {
namespace {

constexpr int most_doublings = 6;

/// A number that has gone further than predicted has come true as well.
bool came_true(const Mind& mind, const Prediction& prediction) {
    const double actual = mind.domain().get(mind.state, prediction.fact);
    const model::FactType type = mind.domain()[prediction.fact].type;
    if (type == model::FactType::boolean || type == model::FactType::enumeration) return actual == prediction.after;
    return prediction.after < prediction.before ? actual <= prediction.after : actual >= prediction.after;
}

/// While the dearer way is working, trying the failed one again would only undo its progress.
bool on_detour(const Mind& mind, const ActionRecord& record) {
    return record.failed_goal.valid() && record.failed_goal == mind.thought.goal && mind.thought.plan_works &&
           !mind.plan.empty();
}

}  // namespace

bool is_spent(const ActionRecord& record, double now) {
    return record.ready_at <= now && record.failures == 0 && record.tries == 0 && !record.disabled && !record.avoided &&
           !record.unsustained && !record.fault_reported;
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
    extras.shunned = static_cast<std::size_t>(std::ranges::count_if(
        extras.records, [](const ActionRecord& each) { return each.avoided || each.unsustained; }));
    const bool enabled = !record.disabled && !record.avoided && !record.unsustained;
    const Overlay::Entry* entry = extras.overlay.find(record.action);
    if (enabled == (!entry || entry->enabled)) return;
    extras.overlay.enable(record.action, enabled);
    note_action_changed(mind, record.action);
}

double cooldown_left(const Mind& mind, ActionId action) {
    const ActionRecord* record = find_record(mind, action);
    return record ? std::max(0.0, record->ready_at - mind.time) : 0;
}

void back_off(Mind& mind, ActionId action, double now) {
    const double first_wait = mind.domain()[action].backoff.value_or(mind.options().backoff);
    ActionRecord& record = record_of(mind, action);
    record.tries = 0;
    if (first_wait <= 0) return;
    record.avoid_until = now + nearly(std::ldexp(first_wait, record.failures));
    if (record.failures < most_doublings) ++record.failures;
    record.failed_goal = mind.thought.goal;
    record.avoided = true;
    apply_record(mind, record);
}

void forgive(Mind& mind, ActionId action) {
    if (!find_record(mind, action)) return;
    ActionRecord& record = record_of(mind, action);
    record.failures = 0;
    record.tries = 0;
}

void lift_back_offs(Mind& mind) {
    if (!mind.extras || mind.extras->shunned == 0) return;
    for (ActionRecord& record : mind.extras->records) {
        const bool rested = record.avoided && mind.time >= record.avoid_until && !on_detour(mind, record);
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
    if (std::ranges::all_of(mind.extras->predictions, [&](const Prediction& each) { return came_true(mind, each); })) {
        return forgive(mind, action);
    }
    if (++record_of(mind, action).tries < mind.domain()[action].max_tries) return;
    mind.emit({.kind = EventKind::give_up, .action = action});
    back_off(mind, action, mind.time);
}

}  // namespace ploy::detail
