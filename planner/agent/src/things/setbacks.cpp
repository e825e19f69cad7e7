#include "things/setbacks.hpp"

#include <algorithm>
#include <utility>

namespace ploy::detail {
namespace {

constexpr std::size_t most_setbacks = 256;
/// Without such a bound, a jammed gun would be tried on every enemy, tick after tick, before any other weapon.
constexpr std::ptrdiff_t things_before_blaming_action = 8;
/// That no way leads to a thing is quickly learnt, and says little about the action.
constexpr std::ptrdiff_t unreachable_things_before_blaming_action = 128;

template <class Entries>
auto setbacks_at(Entries& entries, Thing thing) {
    return std::ranges::equal_range(entries, thing, {}, [](const Setbacks::Entry& entry) { return entry.step.thing; });
}

auto counts_against(const Domain& domain, TargetId target) {
    return [&domain, target](const Setbacks::Entry& entry) {
        return (entry.back_off.active || entry.had_turn) && domain[entry.step.action].target == target;
    };
}

}  // namespace

bool Setbacks::passes_over(const Domain& domain, TargetId target, Thing thing) const {
    return std::ranges::any_of(setbacks_at(entries_, thing), counts_against(domain, target));
}

bool Setbacks::passes_over_any(const Domain& domain, TargetId target) const {
    return std::ranges::any_of(entries_, counts_against(domain, target));
}

Setbacks::Entry& Setbacks::entry_for(const PlanStep& step) {
    for (Entry& known : setbacks_at(entries_, step.thing)) {
        if (known.step == step) return known;
    }
    if (entries_.size() >= most_setbacks) {
        entries_.erase(std::ranges::min_element(entries_, {}, [](const Entry& entry) { return entry.back_off.until; }));
    }
    return *entries_.insert(setbacks_at(entries_, step.thing).end(), {step});
}

Blame Setbacks::note_failure(const Failure& failure) {
    Entry& entry = entry_for(failure.step);
    entry.back_off.begin(failure);
    const bool another = !std::exchange(entry.had_turn, true);
    const auto in_a_row = std::ranges::count_if(
        entries_, [&](const Entry& each) { return each.step.action == failure.step.action && each.had_turn; });
    const auto most =
        failure.cause == Cause::no_path ? unreachable_things_before_blaming_action : things_before_blaming_action;
    return another && in_a_row % most == 0 ? Blame::action_too : Blame::thing;
}

void Setbacks::note_success(const PlanStep& step) {
    std::erase_if(entries_, [&](const Entry& entry) { return entry.step == step; });
    for (Entry& entry : entries_) {
        if (entry.step.action == step.action) entry.had_turn = false;
    }
}

bool Setbacks::lift(double now, GoalId working_goal) {
    bool lifted = false;
    for (Entry& entry : entries_) {
        if (!entry.back_off.is_over(now, working_goal)) continue;
        entry.back_off.active = false;
        lifted = true;
    }
    return lifted;
}

bool Setbacks::begin_new_turns(const Domain& domain, TargetId target) {
    bool changed = false;
    for (Entry& entry : entries_) {
        if (!entry.had_turn || domain[entry.step.action].target != target) continue;
        entry.had_turn = false;
        changed = true;
    }
    return changed;
}

void Setbacks::Entry::fields(Archive& archive) {
    archive("step", step);
    archive("back_off", back_off);
    archive("had_turn", had_turn);
}

void Setbacks::fields(Archive& archive) {
    archive.list<Entry>(
        "entries", [&](const auto& put) { std::ranges::for_each(entries_, put); },
        [&](const Entry& entry) {
            if (has_place(archive.domain()[entry.step.action])) entry_for(entry.step) = entry;
        });
}

}  // namespace ploy::detail
