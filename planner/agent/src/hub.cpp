#include "hub.hpp"

#include "changes.hpp"
#include "cooling.hpp"
#include "parts.hpp"
#include "places.hpp"
#include "plan_walk.hpp"
#include "planner.hpp"
#include "records.hpp"

namespace ploy::detail {
namespace {

EventKind event_for(Ending ending) {
    if (ending == Ending::finished) return EventKind::finish;
    return ending == Ending::failed ? EventKind::fail : EventKind::cancel;
}

bool is_on_trial(const Mind& mind, ActionId action) {
    return mind.domain()[action].max_tries && mind.analysis().predicts[action.index()];
}

/// Leaves the state that the action would give in the workspace's `after`.
std::optional<Step> try_action(Mind& mind, ActionId action) {
    if (!target_available(mind, action)) return std::nullopt;
    Workspace& workspace = mind.frame->workspace;
    const Query query = present_query(mind, workspace);
    Point position = query.origin;
    return take_step(mind.domain(), query, action, mind.state, workspace.after, position);
}

void begin_run(Mind& mind) {
    ActionContext context(mind);
    mind.run.starting = true;
    if (!mind.run.binding) {
        mind.frame->host.start(context);
    } else if (mind.run.binding->start) {
        mind.run.binding->start(context);
    }
    mind.run.starting = false;
}

/// Whether the action ended before the agent had got to where its deed begins.
bool ended_on_the_way(const Mind& mind, Ending ending, Cause cause) {
    const Run& run = mind.run;
    if (ending == Ending::finished || run.committed || run.worked > 0) return false;
    // A strategy may be `underway` during its deed too, but a plain wait at a target is only while it travels.
    const ActionInfo& info = mind.domain()[run.action];
    return cause == Cause::no_path || cause == Cause::no_progress ||
           (run.underway && info.target.valid() && !info.strategy);
}

/// `now` is the start of the tick for an action that has not run in it, and else the end.
void end_run(Mind& mind, Ending ending, Cause cause, double now) {
    Run& run = mind.run;
    run.live = false;
    if (run.action.valid()) {
        mind.emit({.kind = event_for(ending), .cause = cause, .action = run.action});
        if (!ended_on_the_way(mind, ending, cause)) start_cooldown(mind, run.action, now);
        const Thing thing = thing_of_run(mind);
        // That nothing runs the action is no fault of its thing.
        const Thing culprit = cause == Cause::no_strategy ? Thing::none : thing;
        if (ending == Ending::failed) back_off(mind, run.action, culprit, cause, now);
        if (ending == Ending::finished && is_on_trial(mind, run.action)) {
            mind.extras->on_trial = run.action;
            mind.extras->tried_on = thing;
        } else if (ending == Ending::finished) {
            forgive(mind, run.action, thing);
        }
        note_run_ended(mind, ending);
    }
    const Binding binding = std::move(run.binding);
    ActionContext context(mind);
    if (!binding) return mind.frame->host.stop(context, ending);
    if (binding->stop) binding->stop(context, ending);
}

Progress ask_strategy(Mind& mind) {
    ActionContext context(mind);
    Run& run = mind.run;
    run.failure = Cause::strategy_failed;
    if (!run.binding) return mind.frame->host.run(context);
    if (run.binding->run) return run.binding->run(context);
    return !run.action.valid() || mind.domain()[run.action].duration ? running : done;
}

Cause reason_to_cancel(Mind& mind) {
    const ActionInfo& info = mind.domain()[mind.run.action];
    const ActionRecord* record = find_record(mind, mind.run.action);
    if (record && record->disabled) return Cause::withdrawn;
    if (!info.enabled.holds(mind.state)) return Cause::part_disabled;
    if (!all_hold(info.sustain, mind.state)) return Cause::while_failed;
    mind.run.was_sustained = true;
    if (!mind.run.target_lost || mind.run.committed) return Cause::none;
    return mind.extras->targets[info.target.index()].given.stranded ? Cause::out_of_reach : Cause::target_lost;
}

/// Searches do not read `while`, so one would choose the same action again, to be cancelled again each tick.
void shun_if_futile(Mind& mind) {
    const Run& run = mind.run;
    const bool sustains_itself = run.began_unsustained && run.was_sustained;
    if (run.committed || sustains_itself || !applies_now(mind, run.action)) return;
    ActionRecord& record = record_of(mind, run.action);
    record.unsustained = true;
    apply_record(mind, record);
}

/// Writes the effects on the agent's own facts into `after`. False if one is out of range.
bool work_out_effects(const Mind& mind, State& after) {
    const Domain& domain = mind.domain();
    after.assign(mind.state);
    for (const EffectInfo& effect : domain[mind.run.action].effects) {
        if (!is_prediction(domain, effect) && !try_effect(domain, effect, mind.state, after)) return false;
    }
    return true;
}

bool apply_effects(Mind& mind) {
    const Domain& domain = mind.domain();
    const ActionId action = mind.run.action;
    State& before = mind.frame->workspace.before;
    State& after = mind.frame->workspace.after;
    const bool as_planned = !mind.analysis().predicts[action.index()] && domain.apply(action, mind.state, after);
    if (!as_planned && !work_out_effects(mind, after)) return false;

    note_fact_changes(mind);
    before.assign(mind.state);
    mind.state.assign(after);
    mind.touch();
    if (as_planned && mind.run.in_plan) {
        note_step_taken(mind);
    } else {
        mark_stale(mind, mind.thought.goal);
    }
    if (domain.slots().empty()) return true;
    for (const EffectInfo& effect : domain[action].effects) {
        const FactInfo& fact = domain[effect.fact];
        if (fact.kind != FactKind::slot) continue;
        note_part_written(mind, fact.slot, EnumValue(static_cast<std::size_t>(domain.get(before, effect.fact))));
    }
    return true;
}

void conclude_tick(Mind& mind, Progress progress) {
    Run& run = mind.run;
    const double now = mind.time + mind.frame->dt;
    const ActionInfo& info = mind.domain()[run.action];
    if (progress == running && info.duration && run.worked >= nearly(*info.duration)) progress = done;
    if (progress == done && !run.committed && !run.effects_impossible) {
        run.committed = apply_effects(mind);
        run.effects_impossible = !run.committed;
    }
    if (run.effects_impossible) return end_run(mind, Ending::cancelled, Cause::effects_impossible, now);
    if (progress == done) return end_run(mind, Ending::finished, Cause::none, now);
    if (progress == failed) return end_run(mind, Ending::failed, run.failure, now);
    if (info.timeout && run.elapsed >= nearly(*info.timeout)) end_run(mind, Ending::failed, Cause::timeout, now);
}

}  // namespace

bool applies_now(Mind& mind, ActionId action) { return try_action(mind, action).has_value(); }

bool start_action(Mind& mind, ActionId action, bool in_plan) {
    auto step = try_action(mind, action);
    if (step && mind.run.live) {
        cancel_run(mind, Cause::replaced);
        step = try_action(mind, action);  // The stop may have changed the facts.
    }
    if (!step || mind.stopping()) return false;
    if (is_on_trial(mind, action)) note_predictions(mind, action, mind.frame->workspace.after);
    mind.run = {.live = true,
                .in_plan = in_plan,
                .began_unsustained = !all_hold(mind.domain()[action].sustain, mind.state),
                .action = action,
                .binding = mind.shared().bindings[action.index()],
                .cost = step->cost - step->travel};
    mind.disturbed = mind.disturbed || mind.run.began_unsustained;
    mind.idle_reported = false;
    settle_claims(mind);
    mind.emit({.kind = EventKind::start, .action = action});
    begin_run(mind);
    return true;
}

void start_idle(Mind& mind) {
    mind.run = {.live = true, .binding = mind.shared().idle};
    if (!std::exchange(mind.idle_reported, true)) mind.emit({.kind = EventKind::idle});
    begin_run(mind);
}

void cancel_run(Mind& mind, Cause cause) {
    if (mind.run.live) end_run(mind, Ending::cancelled, cause, mind.time);
}

void watch_run(Mind& mind) {
    if (!std::exchange(mind.disturbed, false) || !mind.action().valid()) return;
    const Cause cause = reason_to_cancel(mind);
    if (cause == Cause::while_failed) shun_if_futile(mind);
    if (cause != Cause::none) cancel_run(mind, cause);
}

void advance_run(Mind& mind) {
    Run& run = mind.run;
    if (!run.live || mind.stopping()) return;
    const Progress progress = run.effects_impossible ? running : ask_strategy(mind);
    run.elapsed += mind.frame->dt;
    if (progress != underway && progress != failed) run.worked += mind.frame->dt;
    if (run.underway != (progress == underway)) {
        const bool was_locked = mind.locked();
        run.underway = !run.underway;
        if (was_locked && !mind.locked()) note_run_unlocked(mind);
    }
    if (run.action.valid()) return conclude_tick(mind, progress);
    if (run.failure != Cause::strategy_failed) mind.emit({.kind = EventKind::idle, .cause = run.failure});
    if (progress == done || progress == failed) {
        end_run(mind, progress == done ? Ending::finished : Ending::failed, Cause::none, mind.time);
    }
}

void lock_run(Mind& mind, bool locked) {
    const bool was_locked = mind.locked();
    mind.run.locked = locked;
    if (was_locked && !locked) note_run_unlocked(mind);
}

bool commit_run(Mind& mind) {
    Run& run = mind.run;
    if (run.committed || !run.live || run.effects_impossible) return run.committed;
    run.committed = !run.action.valid() || apply_effects(mind);
    run.effects_impossible = !run.committed;
    if (run.committed && run.action.valid()) mind.emit({.kind = EventKind::commit, .action = run.action});
    return run.committed;
}

}  // namespace ploy::detail
