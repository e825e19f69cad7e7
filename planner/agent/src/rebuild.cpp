#include "rebuild.hpp"

#include <algorithm>

#include "changes.hpp"
#include "cooling.hpp"
#include "counterparts.hpp"
#include "deliberation.hpp"
#include "hub.hpp"
#include "problem_text.hpp"
#include "records.hpp"
#include "setbacks.hpp"

namespace ploy::detail {
namespace {

/// Fills a newly made Mind from an old one.
class Move {
public:
    Move(const Mind& from, Mind& to, const Counterparts& same) : from_(from), to_(to), same_(same) {}

    void carry_all() {
        to_.need_extras();
        carry_basics();
        for (std::size_t fact = 0; fact < from_.domain().facts().size(); ++fact) carry_fact(FactId(fact));
        to_.seen = to_.state;
        carry_targets();
        carry_actions();
        carry_setbacks();
        list_waits(to_);
        for (std::size_t goal = 0; goal < from_.goals.size(); ++goal) carry_goal(GoalId(goal));
        carry_run();
        carry_plan();
    }

private:
    void carry_basics() {
        to_.time = from_.time;
        to_.thing = from_.thing;
        to_.active = from_.active;
        to_.halt_due = from_.halt_due;
        to_.idle_reported = from_.idle_reported;
        to_.counters = from_.counters;
        to_.in_control = from_.in_control;
        to_.own_controller = from_.own_controller;
        if (from_.own_controller) to_.controller = from_.controller;
        to_.requested = same_(from_.requested);
        to_.request_expires = from_.request_expires;
        to_.cancel_requested = from_.cancel_requested;
        to_.events = from_.events;
        to_.event_steps = from_.event_steps;
        to_.published = from_.published;
        to_.refusals = from_.refusals;
        to_.refusals_due = from_.refusals_due;
        to_.era = static_cast<std::uint16_t>(from_.era + 1);
        to_.extras->retired = from_.extras->retired;
        to_.extras->retired.push_back(from_.domain());
        to_.extras->next_blueprint = from_.extras->next_blueprint;
        to_.extras->position = from_.extras->position;
    }

    void carry_fact(FactId old) {
        const FactInfo& was = from_.domain()[old];
        const FactId fact = same_(old);
        if (!fact.valid()) return;
        const FactInfo& info = to_.domain()[fact];
        const auto value = convert_value(was, from_.domain().get(from_.state, old), info);
        if (!value) return;
        to_.domain().set(to_.state, fact, *value);
        if (info.kind == FactKind::slot) carry_health(was.slot, info.slot);
    }

    /// A part whose full health has changed keeps the same fraction of it.
    void carry_health(SlotId old, SlotId slot) {
        const double was_full = from_.domain()[old].health;
        const double full = to_.domain()[slot].health;
        const double health = from_.extras->health[old.index()];
        to_.extras->health[slot.index()] = was_full == full ? health : health / was_full * full;
    }

    void carry_targets() {
        for (std::size_t index = 0; index < from_.extras->targets.size(); ++index) {
            const TargetId target = same_(TargetId(index));
            if (!target.valid()) continue;
            to_.extras->targets[target.index()] = from_.extras->targets[index];
            if (!to_.analysis().claimable[target.index()]) to_.extras->targets[target.index()].claimed = false;
            carried_targets_.push_back(target);
        }
    }

    void carry_actions() {
        Extras& extras = *to_.extras;
        for (const Overlay::Entry& entry : from_.extras->overlay.entries()) {
            const ActionId action = same_(entry.action);
            if (!action.valid()) continue;
            extras.overlay.reweight(action, entry.scale, entry.extra);
        }
        for (GameRule rule : from_.extras->rules) {
            rule.action = same_(rule.action);
            if (!rule.action.valid()) continue;
            extras.overlay.set_rule(rule.action, translate_rule(rule, to_.domain()));
            extras.rules.push_back(std::move(rule));
        }
        for (ActionRecord record : from_.extras->records) {
            record.action = same_(record.action);
            record.failed_goal = same_(record.failed_goal);
            if (record.action.valid()) apply_record(to_, record_of(to_, record.action) = record);
        }
        for (Prediction prediction : from_.extras->predictions) {
            prediction.fact = same_(prediction.fact);
            if (prediction.fact.valid()) extras.predictions.push_back(prediction);
        }
        const ActionId on_trial = same_(from_.extras->on_trial);
        if (on_trial.valid() && to_.domain()[on_trial].max_tries) {
            extras.on_trial = on_trial;
            if (to_.domain()[on_trial].target.valid()) extras.tried_on = from_.extras->tried_on;
        }
    }

    void carry_setbacks() {
        for (Setback setback : from_.extras->setbacks) {
            setback.action = same_(setback.action);
            setback.failed_goal = same_(setback.failed_goal);
            if (to_.domain()[setback.action].target.valid()) to_.extras->setbacks.push_back(setback);
        }
        bar_actions(to_);
    }

    [[nodiscard]] bool same_problem(GoalId old, GoalId goal) const {
        // A rule can read any fact.
        if (!from_.extras->rules.empty()) return false;
        const auto carried = [&](TargetId target) {
            return std::ranges::find(carried_targets_, target) != carried_targets_.end();
        };
        return std::ranges::all_of(to_.analysis().sensitivities.goals[goal.index()].targets, carried) &&
               problem_text(from_.domain(), from_.state, old) == problem_text(to_.domain(), to_.state, goal);
    }

    void carry_goal(GoalId old) {
        const GoalId goal = same_(old);
        if (!goal.valid()) return;
        GoalRecord& record = to_.goals[goal.index()];
        record = from_.goals[old.index()];
        record.undone_by = same_(record.undone_by);
        const bool has_answer = old == from_.thought.goal || record.hopeless != Cause::none;
        record.stale = record.stale || !has_answer || !same_problem(old, goal);
        if (from_.extras->weights.empty()) return;
        to_.extras->weights.resize(to_.goals.size());
        to_.extras->weights[goal.index()] = from_.extras->weights[old.index()];
    }

    void carry_run() {
        if (!from_.run.live) return;
        to_.run = from_.run;
        to_.run.action = same_(from_.run.action);
        to_.disturbed = true;
    }

    void carry_plan() {
        const Deliberation& was = from_.thought;
        Deliberation& thought = to_.thought;
        thought.no_plan_reported = was.no_plan_reported;
        thought.assumed_finish = was.assumed_finish;
        thought.weighed_waits = was.weighed_waits;
        thought.drift_allowed_at = was.drift_allowed_at;
        thought.announced = same_(was.announced);
        thought.goal = same_(was.goal);
        for (const ActionId step : from_.plan) to_.plan.push_back(same_(step));
        // What is left of a plan that has lost a step keeps the running action going until the search has answered.
        to_.plan.erase(std::ranges::find(to_.plan, ActionId()), to_.plan.end());
        thought.plan_unchecked = true;
        if (thought.goal.valid()) return;
        forget_plan(to_);
        if (was.goal.valid()) thought.abandoned = Cause::goal_dropped;
    }

    const Mind& from_;
    Mind& to_;
    const Counterparts& same_;
    std::vector<TargetId> carried_targets_;
};

}  // namespace

void rebuild(Mind& mind) {
    const Blueprint next = *std::exchange(mind.extras->next_blueprint, std::nullopt);
    if (next.domain() == mind.domain()) {
        mind.blueprint = next.inheriting(mind.blueprint);
        return;
    }
    const Domain old_domain = mind.domain();
    const Counterparts same(old_domain, next.domain());
    if (mind.run.live && !same.keeps(mind.run)) cancel_run(mind, Cause::withdrawn);
    drop_search(mind, mind.frame->workspace);
    note_fact_changes(mind);

    Mind rebuilt(next.inheriting(mind.blueprint), mind.memory);
    Move(mind, rebuilt, same).carry_all();
    static_cast<MindData&>(mind) = rebuilt;
    mind.emit({.kind = EventKind::rebuilt});
}

}  // namespace ploy::detail
