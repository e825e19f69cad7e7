#include <algorithm>

#include "body_system.hpp"
#include "mind_runs.hpp"

// Runs the strategies of actions that leave the legs to another action, or to none.
namespace ploy::body {
namespace {

using Gesture = StageState::Gesture;

/// Events are published only as a tick ends, and a run that ends at any other time is cancelled.
Ending last_ending(const Agent& mind, std::uint32_t binding) {
    Ending ending = Ending::cancelled;
    for (const Event& event : mind.events()) {
        if (event.action.index() != binding) continue;
        if (event.kind == EventKind::finish) ending = Ending::finished;
        if (event.kind == EventKind::fail) ending = Ending::failed;
    }
    return ending;
}

}  // namespace

RunStatus BodySystem::find_moving_run(const Actor& actor) {
    const Agent& mind = actor.mind();
    if (const auto run = run_with_legs(mind)) return {run->serial(), run->action(), true, run->bound()};
    const RunStatus first = mind.run();
    if (first.live && !first.action.valid()) return first;
    const auto& binding = actor.stage_state().binding;
    return {.ending = binding ? last_ending(mind, *binding) : Ending::cancelled};
}

void BodySystem::stop_gestures(Actor& actor, FunctionRef<bool(const Gesture&)> goes_on) const {
    actor.stage_state().gestures.erase_if([&](const Gesture& gesture) {
        const auto run = run_with_serial(actor.mind(), gesture.run);
        if (run && run->action().index() == gesture.binding && goes_on(gesture)) return false;
        Context context = context_of(actor);
        context.become(gesture);
        for (const Hook& hook : actor.species().data().bindings[gesture.binding].stops) hook(context);
        return true;
    });
}

void BodySystem::stop_ended_gestures(Actor& actor) const {
    stop_gestures(actor, [](const Gesture&) { return true; });
}

void BodySystem::run_gestures(Turn& turn, std::size_t index) {
    Actor& actor = *turn.actor;
    const Agent& mind = actor.mind();
    StageState& state = actor.stage_state();
    const auto hand_in = [&](std::uint32_t serial, const RunReport& report) {
        if (mind.run().live && mind.run().serial == serial) return void(turn.report = report);
        side_reports_.push_back({index, serial, report});
    };
    if (const auto moving = std::exchange(turn.report, std::nullopt)) hand_in(state.run, *moving);
    stop_ended_gestures(actor);
    bool has_turned = false;
    for (std::size_t position = 0; position < mind.running_count(); ++position) {
        const RunningAction run = mind.running(position);
        const Gesture gesture{actor.species().data().binding_index(run.action()), run.serial()};
        const ActionBinding& binding = actor.species().data().bindings[gesture.binding];
        if (binding.has_legs || !binding.run_by_body || run.bound()) continue;
        Context context = context_of(actor);
        context.become(gesture);
        if (std::ranges::count(state.gestures, gesture.run, &Gesture::run) == 0) {
            state.gestures.push_back(gesture);
            context.restart(*binding.strategy);
        }
        Deeds deeds{deeds_};
        if (binding.acting != Acting::never) context.allow_acts(deeds);
        const Outcome outcome = context.run(*binding.strategy);
        hand_in(gesture.run, action_report(outcome, context));
        // A body can move one way and face another, and a weapon has to point at its target.
        if (outcome.angular && !std::exchange(has_turned, true)) turn.outcome.angular = outcome.angular;
    }
}

}  // namespace ploy::body
