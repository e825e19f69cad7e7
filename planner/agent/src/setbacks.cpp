#include "setbacks.hpp"

#include <algorithm>
#include <utility>

#include "back_off.hpp"
#include "records.hpp"

namespace ploy::detail {
namespace {

/// Without such a bound, a jammed gun would be tried on every enemy, tick after tick, before any other weapon.
constexpr std::ptrdiff_t things_before_blaming_action = 8;
/// That no way leads to a thing is quickly learnt, and says little about the action.
constexpr std::ptrdiff_t unreachable_things_before_blaming_action = 128;

auto setbacks_at(const Mind& mind, Thing thing) {
    return std::ranges::equal_range(mind.extras->setbacks, thing, {}, &Setback::thing);
}

Setback& setback_of(Mind& mind, ActionId action, Thing thing) {
    auto& setbacks = mind.extras->setbacks;
    for (Setback& known : setbacks_at(mind, thing)) {
        if (known.action == action) return known;
    }
    if (setbacks.size() >= most_setbacks) setbacks.erase(std::ranges::min_element(setbacks, {}, &Setback::avoid_until));
    return *setbacks.insert(setbacks_at(mind, thing).end(), {thing, action});
}

bool is_barring(const Mind& mind, const Setback& setback) {
    const TargetId target = mind.domain()[setback.action].target;
    return setback.avoided && mind.extras->targets[target.index()].given.thing == setback.thing;
}

bool counts_against(const Mind& mind, const Setback& setback, TargetId target) {
    return (setback.avoided || setback.had_turn) && mind.domain()[setback.action].target == target;
}

}  // namespace

Blame note_setback(Mind& mind, ActionId action, Thing thing, Cause cause, double first_wait, double now) {
    Setback& setback = setback_of(mind, action, thing);
    begin_back_off(mind, setback, first_wait, now);
    const bool another = !std::exchange(setback.had_turn, true);
    bar_actions(mind);
    const auto in_a_row = std::ranges::count_if(
        mind.extras->setbacks, [&](const Setback& each) { return each.action == action && each.had_turn; });
    const auto most = cause == Cause::no_path ? unreachable_things_before_blaming_action : things_before_blaming_action;
    return another && in_a_row % most == 0 ? Blame::action_too : Blame::thing;
}

void note_success(Mind& mind, ActionId action, Thing thing) {
    auto& setbacks = mind.extras->setbacks;
    std::erase_if(setbacks, [&](const Setback& each) { return each.action == action && each.thing == thing; });
    for (Setback& each : setbacks) {
        if (each.action == action) each.had_turn = false;
    }
}

void lift_setbacks(Mind& mind) {
    bool lifted = false;
    for (Setback& setback : mind.extras->setbacks) {
        if (!back_off_is_over(mind, setback)) continue;
        setback.avoided = false;
        lifted = true;
    }
    if (lifted) bar_actions(mind);
}

void bar_actions(Mind& mind) {
    const auto& setbacks = mind.extras->setbacks;
    for (const Setback& setback : setbacks) {
        if (is_barring(mind, setback)) record_of(mind, setback.action).barred = true;
    }
    for (ActionRecord& record : mind.extras->records) {
        if (!record.barred) continue;
        record.barred = std::ranges::any_of(
            setbacks, [&](const Setback& each) { return each.action == record.action && is_barring(mind, each); });
        apply_record(mind, record);
    }
}

bool passes_over(const Mind& mind, TargetId target, Thing thing) {
    return std::ranges::any_of(setbacks_at(mind, thing),
                               [&](const Setback& each) { return counts_against(mind, each, target); });
}

bool passes_over_any(const Mind& mind, TargetId target) {
    return std::ranges::any_of(mind.extras->setbacks,
                               [&](const Setback& each) { return counts_against(mind, each, target); });
}

bool begin_new_turns(Mind& mind, TargetId target) {
    bool changed = false;
    for (Setback& setback : mind.extras->setbacks) {
        if (!setback.had_turn || mind.domain()[setback.action].target != target) continue;
        setback.had_turn = false;
        changed = true;
    }
    return changed;
}

}  // namespace ploy::detail
