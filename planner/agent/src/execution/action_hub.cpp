#include "execution/action_hub.hpp"

#include "perception/perceiving.hpp"
#include "teams/fact_board.hpp"
#include "things/claiming.hpp"
#include "things/locating.hpp"
#include "things/watching.hpp"

namespace ploy::detail {
namespace {

using Effects = ActionChannel::Effects;

EventKind event_for(Ending ending) {
    if (ending == Ending::finished) return EventKind::finish;
    return ending == Ending::failed ? EventKind::fail : EventKind::cancel;
}

Trigger trigger_for(Cause cause) {
    if (cause == Cause::no_room) return Trigger::claim;
    if (cause == Cause::thing_changed) return Trigger::things;
    if (cause == Cause::part_disabled || cause == Cause::while_failed) return Trigger::facts;
    return cause == Cause::target_lost || cause == Cause::out_of_reach ? Trigger::target : Trigger::action;
}

/// Whether the action ended before the agent had got to where its deed begins.
bool ended_on_the_way(const ActionChannel& run, const ActionInfo& action, Ending ending, Cause cause) {
    if (ending == Ending::finished || run.committed() || run.worked() > 0) return false;
    // A strategy may be `underway` during its deed too, but a plain wait at a target is only while it travels.
    return cause == Cause::no_path || cause == Cause::no_progress || cause == Cause::no_room ||
           (run.underway() && action.travels && !action.strategy);
}

/// Writes the effects on the agent's own facts into `after`. False if one is out of range.
bool work_out_effects(const Domain& domain, const ActionInfo& action, StateView before, State& after) {
    after.assign(before);
    for (const EffectInfo& effect : action.effects) {
        if (is_prediction(domain, effect)) continue;
        const auto value = effect_value(domain, effect, before);
        if (!value || !domain.set(after, effect.fact, *value)) return false;
    }
    return true;
}

}  // namespace

bool ActionHub::checks_predictions(ActionId action) const {
    return domain()[action].max_tries && agent_.analysis().predicts[action.index()];
}

std::optional<Step> ActionHub::try_action(const ThingAction& step) {
    if (step.thing == Thing::none && !target_available(agent_, step.action)) return std::nullopt;
    Workspace& workspace = agent_.frame->workspace;
    workspace.walk.start(domain(), agent_.situation().query(workspace));
    return workspace.walk.take(step);
}

bool ActionHub::start(const ThingAction& step, bool is_first_step) {
    auto priced = try_action(step);
    if (priced && channel_.busy()) {
        cancel(Cause::replaced);
        priced = try_action(step);  // The stop may have changed the facts.
    }
    if (!priced || agent_.stopping()) return false;
    const ActionId action = domain().id_of(step.action);
    const bool is_chosen = step.thing != Thing::none;
    if (is_chosen) bind_thing(agent_, step.thing, &agent_.thing_position(channel_));
    const StateView state = agent_.facts.state();
    if (checks_predictions(action))
        history().predictions().note_start(domain(), action, state, agent_.frame->workspace.walk.state());
    const TargetId target = domain()[action].target;
    const Thing thing = is_chosen || !target.valid() ? step.thing : agent_.targets->given(target).thing;
    take_serial();
    channel_.start({action, thing, is_chosen}, agent_.shared().bindings[action.index()],
                   priced->cost - priced->travel - priced->wait, all_hold(domain()[action].sustain, state));
    if (!side_) agent_.planner.plan().note_run_started(is_first_step);
    if (!side_ && agent_.sides) agent_.sides->first_goal = agent_.planner.goals().current();
    if (agent_.near) agent_.near->are_claims_stale = true;
    settle_claims(agent_);
    if (is_chosen && agent_.near->seat_at(thing) == Neighbourhood::Seat::awaited) take_seat(agent_, channel_);
    agent_.events.emit(domain(), {.kind = EventKind::start, .action = action, .thing = thing});
    call_start();
    channel_.note_started();
    return true;
}

/// A fact that the game writes may well change as the action works on it, so that counts only on the way there.
bool ActionHub::thing_allows() const {
    const auto is_watched = [&](FactId fact) {
        return domain()[fact].thing_type.valid() &&
               (domain()[fact].source == model::FactSource::agent || channel_.underway());
    };
    const StateView state = agent_.facts.state();
    const auto holds = [&](const Expression& condition) {
        return condition.holds(state) || std::ranges::none_of(condition.reads(), is_watched);
    };
    const auto fits = [&](const EffectInfo& effect) {
        return !is_watched(effect.fact) || effect_value(domain(), effect, state);
    };
    return std::ranges::all_of(info().preconditions, holds) && std::ranges::all_of(info().effects, fits);
}

bool ActionHub::refresh_thing() {
    // It has not been on its way in this tick.
    channel_.note_arrived();
    if (agent_.perceiver && finds_it_gone(agent_, channel_.step())) {
        channel_.lose_target();
        return false;
    }
    if (bind_thing(agent_, channel_.step().thing, &agent_.thing_position(channel_))) return thing_allows();
    // A strategy may well remove what it has used up, and the facts of that are then as it last saw them.
    return !channel_.target_lost();
}

void ActionHub::take_serial() {
    std::uint32_t& last = agent_.last_serial;
    if (!agent_.sides) {
        // Its last Domain may have had channels.
        if (last > 0) channel_.count_from(std::max(std::exchange(last, 0), channel_.serial()));
        return;
    }
    last = std::max(last, agent_.channel.serial());
    channel_.count_from(last++);
    agent_.sides->has_changed = true;
}

void ActionHub::start_idle() {
    take_serial();
    if (channel_.start_idle(agent_.shared().idle)) agent_.events.emit(domain(), {.kind = EventKind::idle});
    call_start();
}

void ActionHub::call_start() {
    ActionContext context(agent_, channel_);
    const Strategy* strategy = channel_.strategy();
    if (!strategy) return agent_.frame->host.start(context);
    if (strategy->start) strategy->start(context);
}

void ActionHub::cancel(Cause cause) {
    if (channel_.busy()) end(Ending::cancelled, cause, agent_.time);
}

Cause ActionHub::reason_to_cancel() {
    const StateView state = agent_.facts.state();
    if (agent_.history && agent_.history->exclusion(channel_.action()) == Exclusion::disabled) return Cause::withdrawn;
    if (!info().enabled.holds(state)) return Cause::part_disabled;
    if (!all_hold(info().sustain, state)) return Cause::while_failed;
    channel_.note_sustained();
    if (channel_.committed()) return Cause::none;
    if (agent_.shared_values && !channel_.target_lost() && is_forestalled(agent_, channel_.action()))
        return Cause::effects_impossible;
    if (!channel_.target_lost()) return channel_.step().chosen && !thing_allows() ? Cause::thing_changed : Cause::none;
    return !channel_.step().chosen && agent_.targets->given(info().target).stranded ? Cause::out_of_reach
                                                                                    : Cause::target_lost;
}

void ActionHub::watch() {
    if (!channel_.take_disturbance() || !channel_.action().valid()) return;
    const Cause cause = reason_to_cancel();
    // Searches do not read `while`, so one would choose the same action again, to be cancelled again each tick.
    if (cause == Cause::while_failed && !channel_.committed() && !channel_.sustains_itself() &&
        applies(channel_.planned())) {
        // One about a thing says nothing of the others.
        if (info().thing_type.valid()) {
            back_off(channel_.step(), cause, agent_.time);
        } else {
            history().note_unsustained(channel_.action());
            agent_.planner.note_history_changed(agent_.situation());
        }
    }
    if (cause != Cause::none) cancel(cause);
}

Progress ActionHub::take_report(const RunReport& report) {
    if (report.commit) commit();
    if (report.locked) lock(*report.locked);
    if (report.cause != Cause::strategy_failed) static_cast<void>(ActionContext(agent_, channel_).fail(report.cause));
    return report.progress;
}

// This and `conclude` are inline since every running agent goes through them in every tick.
inline Progress ActionHub::call_run(const RunReport* report) {
    ActionContext context(agent_, channel_);
    channel_.set_failure(Cause::strategy_failed);
    const Strategy* strategy = channel_.strategy();
    if (!strategy) return report ? take_report(*report) : agent_.frame->host.run(context);
    if (strategy->run) return strategy->run(context);
    return !channel_.action().valid() || info().duration ? running : done;
}

inline void ActionHub::conclude(Progress progress) {
    const double now = agent_.time + agent_.frame->dt;
    const ActionInfo& action = info();
    if (progress == running && action.duration && channel_.worked() >= nearly(*action.duration)) progress = done;
    if (progress == done && channel_.effects() == Effects::pending) apply_effects();
    if (channel_.effects() == Effects::impossible && agent_.perceiver && channel_.target_lost())
        return end(Ending::cancelled, Cause::target_lost, now);
    if (channel_.effects() == Effects::impossible)
        return end(Ending::cancelled,
                   channel_.step().chosen && !thing_allows() ? Cause::thing_changed : Cause::effects_impossible, now);
    if (progress == done) return end(Ending::finished, Cause::none, now);
    if (progress == failed) return end(Ending::failed, channel_.failure(), now);
    if (action.timeout && channel_.elapsed() >= nearly(*action.timeout)) end(Ending::failed, Cause::timeout, now);
}

void ActionHub::advance(const RunReport* report) {
    if (!channel_.busy() || agent_.stopping()) return;
    // Another agent's strategy may have taken the thing away in this very tick.
    if (channel_.step().chosen && !channel_.committed() && (channel_.strategy() || !report) && agent_.things() &&
        !agent_.things()->contains(channel_.step().thing)) {
        channel_.lose_target();
        return cancel(Cause::target_lost);
    }
    const Progress progress = channel_.effects() == Effects::impossible ? running : call_run(report);
    if (channel_.step().chosen && progress != underway && progress != failed && !take_seat(agent_, channel_))
        return end(Ending::cancelled, Cause::no_room, agent_.time + agent_.frame->dt);
    const bool unlocks = progress == underway && !channel_.underway() && channel_.locked(domain());
    channel_.spend(agent_.frame->dt, progress);
    if (unlocks && !channel_.locked(domain())) agent_.planner.note_run_unlocked();
    if (channel_.action().valid()) return conclude(progress);
    if (channel_.failure() != Cause::strategy_failed) {
        agent_.events.emit(domain(), {.kind = EventKind::idle, .cause = channel_.failure()});
    }
    if (progress == done || progress == failed) {
        end(progress == done ? Ending::finished : Ending::failed, Cause::none, agent_.time);
    }
}

bool ActionHub::coast(const RunReport* report, double dt) {
    if (channel_.strategy() || agent_.stopping()) return false;
    if (!channel_.busy()) return true;
    const auto& [progress, cause, locked, commits] = report ? *report : RunReport();
    if (commits || (progress != running && progress != underway) || cause != Cause::strategy_failed ||
        (progress == underway) != channel_.underway() || channel_.effects() == Effects::impossible ||
        (locked && channel_.lock() != (*locked ? ActionChannel::Lock::locked : ActionChannel::Lock::unlocked))) {
        return false;
    }
    if (channel_.action().valid()) {
        const ActionInfo& action = info();
        const auto ends = [dt](const std::optional<double>& limit, double seconds) {
            return limit && seconds + dt >= nearly(*limit);
        };
        // In its first tick it may have to take a seat.
        if (channel_.elapsed() == 0 || (!report && (action.strategy || !action.duration)) ||
            ends(action.timeout, channel_.elapsed()) ||
            (progress == running && ends(action.duration, channel_.worked())))
            return false;
    }
    channel_.spend(dt, progress);
    return true;
}

void ActionHub::lock(bool locked) {
    const bool unlocks = !locked && channel_.locked(domain());
    channel_.set_lock(locked ? ActionChannel::Lock::locked : ActionChannel::Lock::unlocked);
    if (unlocks) agent_.planner.note_run_unlocked();
}

bool ActionHub::commit() {
    if (!channel_.busy() || channel_.effects() != Effects::pending) return channel_.committed();
    if (!channel_.action().valid()) {
        channel_.set_effects(Effects::applied);
        return true;
    }
    if (channel_.step().chosen && !take_seat(agent_, channel_)) return false;
    apply_effects();
    if (channel_.committed())
        agent_.events.emit(domain(),
                           {.kind = EventKind::commit, .action = channel_.action(), .thing = channel_.step().thing});
    return channel_.committed();
}

void ActionHub::apply_effects() {
    // Others may have used what it is about to, and must see at once what it has.
    if (agent_.near) mirror(agent_);
    if (channel_.step().chosen && !refresh_thing()) return channel_.set_effects(Effects::impossible);
    const ActionId action = channel_.action();
    if (agent_.shared_values) share_effects(agent_);
    if (agent_.shared_values && is_forestalled(agent_, action)) return channel_.set_effects(Effects::impossible);
    const State& state = agent_.facts.state();
    State& after = agent_.frame->workspace.after;
    const bool as_planned = !agent_.analysis().predicts[action.index()] && domain().apply(action, state, after);
    if (!as_planned && !work_out_effects(domain(), info(), state, after))
        return channel_.set_effects(Effects::impossible);

    GoalSelection& goals = agent_.planner.goals();
    const Relevance relevance = agent_.situation().relevance();
    goals.note_facts(relevance, state);
    if (agent_.perceiver) sound_off(agent_, action);
    agent_.facts.apply(domain(), action, after, agent_.events);
    if (agent_.shared_values) share_effects(agent_);
    if (agent_.near) {
        write_to_thing(agent_, channel_.step(), !side_ || side_->is_early_step);
        mirror(agent_);
    }
    channel_.set_effects(Effects::applied);
    agent_.touch();
    if (side_) return note_side_effects(as_planned);
    if (as_planned && agent_.planner.plan().started()) return goals.note_step_taken(relevance, state);
    goals.mark_stale(goals.current(), Trigger::action);
}

void ActionHub::note_side_effects(bool as_planned) {
    // A lower goal's are news to the planner, like any other change of the facts.
    if (!std::exchange(side_->is_early_step, false)) return;
    Planner& planner = agent_.planner;
    planner.note_early_step(channel_.planned(), agent_.frame->workspace);
    if (as_planned) return planner.goals().note_step_taken(agent_.situation().relevance(), agent_.facts.state());
    planner.goals().mark_stale(planner.goals().current(), Trigger::action);
}

void ActionHub::end(Ending ending, Cause cause, double now) {
    const Binding binding = channel_.end(ending);
    if (channel_.step().action.valid()) record_end(ending, cause, now);
    ActionContext context(agent_, channel_);
    if (!binding) return agent_.frame->host.stop(context, ending);
    if (binding->stop) binding->stop(context, ending);
}

void ActionHub::record_end(Ending ending, Cause cause, double now) {
    const PlanStep step = channel_.step();
    Event event{.kind = event_for(ending), .cause = cause, .action = step.action, .thing = step.thing};
    if (const ThingClaim* claim = cause == Cause::no_room ? lack_of_room(agent_, step.planned()) : nullptr) {
        event.claimed = claim->thing;
        event.holder = claim->holder;
    }
    if (cause == Cause::outbid && agent_.planner.bidding()) event.holder = agent_.planner.bidding()->outbid_by;
    agent_.events.emit(domain(), event);
    if (agent_.near) agent_.near->are_claims_stale = true;
    if (info().cooldown > 0 && !ended_on_the_way(channel_, info(), ending, cause)) {
        history().start_cooldown(step.action, now + nearly(info().cooldown), agent_.time);
    }
    if (ending == Ending::failed) {
        // That nothing runs the action is no fault of its thing.
        back_off(cause == Cause::no_strategy ? PlanStep{step.action} : step, cause, now);
    } else if (ending == Ending::finished && checks_predictions(step.action)) {
        history().predictions().note_finish(step);
    } else if (ending == Ending::finished && agent_.history) {
        agent_.history->note_success(step);
    }
    if (agent_.sides) agent_.sides->note_opening();
    if (!side_)
        return agent_.planner.note_run_ended(agent_.situation(), agent_.frame->workspace, ending, trigger_for(cause));
    if (ending != Ending::finished) side_->rest = 0;
    GoalSelection& goals = agent_.planner.goals();
    if (std::exchange(side_->is_early_step, false) && cause != Cause::replaced && side_->goal == goals.current())
        goals.mark_stale(goals.current(), trigger_for(cause));
}

void ActionHub::back_off(const PlanStep& step, Cause cause, double now) {
    const double first_wait = domain().written(step.action).backoff.value_or(agent_.shared().options.backoff);
    history().note_failure(
        domain(), agent_.targets.or_empty(),
        {step, cause, (side_ ? side_->goal : agent_.planner.goals().current()).goal, first_wait, now});
    agent_.planner.note_history_changed(agent_.situation());
}

void ActionHub::judge_predictions() {
    Predictions& predictions = agent_.history->predictions();
    for (PlanStep step; (step = predictions.finished()).action.valid();) {
        if (step.chosen) bind_thing(agent_, step.thing);
        if (predictions.judge(domain(), agent_.facts.state())) {
            agent_.history->note_success(step);
        } else if (agent_.history->note_fruitless(step.action) >= domain()[step.action].max_tries) {
            agent_.events.emit(domain(), {.kind = EventKind::give_up, .action = step.action, .thing = step.thing});
            back_off(step, Cause::none, agent_.time);
        }
    }
}

}  // namespace ploy::detail
