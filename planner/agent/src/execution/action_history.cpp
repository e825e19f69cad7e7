#include "execution/action_history.hpp"

#include <algorithm>
#include <climits>

#include "counterparts.hpp"

namespace ploy::detail {

void OverlayTerm::fields(Archive& archive) {
    archive("action", action);
    archive("enabled", enabled);
    archive("ruled", ruled);
    archive.amount("scale", scale);
    archive.amount("extra", extra);
}

Exclusion ActionHistory::Record::exclusion() const {
    if (disabled) return Exclusion::disabled;
    if (back_off.active) return Exclusion::backing_off;
    if (barred) return Exclusion::backing_off_from_thing;
    return unsustained ? Exclusion::unsustained : Exclusion::none;
}

bool ActionHistory::Record::empty() const {
    return ready_at == 0 && back_off.failures == 0 && tries == 0 && !disabled && !avoided() && !fault_reported;
}

ActionHistory::ActionHistory(std::pmr::memory_resource* memory)
    : records_(memory), setbacks_(memory), predictions_(memory), rules_(memory) {}

void ActionHistory::reserve_cooldowns(std::size_t count) {
    records_.reserve(count);
    overlay_.reserve_waits(count);
}

bool ActionHistory::empty() const {
    return std::ranges::all_of(records_, &Record::empty) && overlay_.entries().empty() && setbacks_.entries().empty() &&
           predictions_.empty();
}

const ActionHistory::Record* ActionHistory::find(ActionId action) const {
    const auto found = std::ranges::lower_bound(records_, action, {}, &Record::action);
    return found != records_.end() && found->action == action ? &*found : nullptr;
}

ActionHistory::Record& ActionHistory::record_of(ActionId action) {
    if (const Record* found = find(action)) return records_[static_cast<std::size_t>(found - records_.data())];
    if (records_.size() == records_.capacity()) {
        std::erase_if(records_, [&](const Record& record) { return record.empty() && !differs_from_overlay(record); });
    }
    return *records_.insert(std::ranges::lower_bound(records_, action, {}, &Record::action), {.action = action});
}

bool ActionHistory::differs_from_overlay(const Record& record) const {
    const Overlay::Entry* entry = overlay_.find(record.action);
    return (record.exclusion() == Exclusion::none) != (!entry || entry->enabled);
}

Exclusion ActionHistory::exclusion(ActionId action) const {
    const Record* record = find(action);
    return record ? record->exclusion() : Exclusion::none;
}

void ActionHistory::enable(ActionId action, bool enabled) {
    record_of(action).disabled = !enabled;
    overlay_is_behind_ = true;
}

void ActionHistory::set_rule(const Domain& domain, ActionId action, ActionRule rule) {
    std::erase_if(rules_, [&](const Rule& old) { return old.action == action; });
    if (rule) rules_.push_back({action, rule, domain});
    overlay_.set_rule(action, std::move(rule));
}

ActionId ActionHistory::borrow_rules(const Domain& domain, const ActionHistory& lender, const Domain& lenders_domain) {
    for (Rule& rule : rules_) {
        const ActionId same = counterpart(domain, rule.action, lenders_domain);
        const auto lent = std::ranges::find(lender.rules_, same, &Rule::action);
        if (lent == lender.rules_.end()) return rule.action;
        rule = {rule.action, lent->code, lent->home};
        overlay_.set_rule(rule.action, translate_rule(rule.code, rule.home, domain));
    }
    return {};
}

void ActionHistory::start_cooldown(ActionId action, double ready_at, double now) {
    record_of(action).ready_at = ready_at > now ? ready_at : 0;
    overlay_.set_wait(action, std::max(0.0, ready_at - now));
}

void ActionHistory::note_failure(const Domain& domain, const Targets& targets, const Failure& failure) {
    record_of(failure.step.action).tries = 0;
    if (failure.step.thing != Thing::none) {
        const Blame blame = setbacks_.note_failure(failure);
        note_things(domain, targets);
        if (blame == Blame::thing) return;
    }
    if (failure.first_wait <= 0) return;
    record_of(failure.step.action).back_off.begin(failure);
    overlay_is_behind_ = true;
}

void ActionHistory::note_success(const PlanStep& step) {
    setbacks_.note_success(step);
    if (!find(step.action)) return;
    Record& record = record_of(step.action);
    record.back_off.failures = 0;
    record.tries = 0;
}

void ActionHistory::note_unsustained(ActionId action) {
    record_of(action).unsustained = true;
    overlay_is_behind_ = true;
}

bool ActionHistory::note_fault(ActionId action) { return !std::exchange(record_of(action).fault_reported, true); }

void ActionHistory::note_things(const Domain& domain, const Targets& targets) {
    for (Record& record : records_) record.barred = false;
    for (const Setbacks::Entry& setback : setbacks_.entries()) {
        if (setback.bars(domain, targets)) record_of(setback.step.action).barred = true;
    }
    overlay_is_behind_ = true;
}

bool ActionHistory::lift(const Domain& domain, const Targets& targets, StateView state, double now,
                         GoalId working_goal) {
    const auto avoided = std::ranges::count_if(records_, &Record::avoided);
    if (setbacks_.lift(now, working_goal)) note_things(domain, targets);
    if (avoided == 0) return false;
    for (Record& record : records_) {
        if (record.back_off.is_over(now, working_goal)) record.back_off = {.failures = record.back_off.failures};
        if (record.unsustained && all_hold(domain[record.action].sustain, state)) record.unsustained = false;
    }
    const bool lifted = std::ranges::count_if(records_, &Record::avoided) < avoided;
    overlay_is_behind_ = overlay_is_behind_ || lifted;
    return lifted;
}

void ActionHistory::Record::fields(Archive& archive) {
    archive("action", action);
    archive.amount("ready_at", ready_at);
    archive("back_off", back_off);
    archive("tries", tries);
    archive("disabled", disabled);
    archive("unsustained", unsustained);
    archive("fault_reported", fault_reported);
    archive.require(tries < INT_MAX, "a count is too large");
}

void ActionHistory::fields(Archive& archive, double now) {
    archive.list<Record>(
        "records",
        [&](const auto& put) {
            // When an empty record is swept away depends on capacities, which a copy does not share.
            for (const Record& record : records_) {
                if (!record.empty()) put(record);
            }
        },
        [&](const Record& record) {
            if (!record.action.valid()) return;
            record_of(record.action) = record;
            start_cooldown(record.action, record.ready_at, now);
        });
    archive.list<OverlayTerm>(
        "overlay",
        [&](const auto& put) {
            for (const Overlay::Entry& entry : overlay_.entries()) put(OverlayTerm::of(entry));
        },
        [&](const OverlayTerm& term) {
            if (!term.action.valid()) return;
            archive.require(bool(reweight(term.action, term.scale, term.extra)), "a cost is too large");
            if (term.ruled) rules_.push_back({term.action, nullptr, archive.domain()});
        });
    archive("setbacks", setbacks_);
    archive("predictions", predictions_);
}

}  // namespace ploy::detail
