#include <algorithm>
#include <array>
#include <optional>

#include "body_system.hpp"
#include "carry_over.hpp"
#include "ploy/agent/detail/rebinding.hpp"

// Keeps each body's strategy in step with what its mind runs, and runs it.
namespace ploy::body {
namespace {

void start_strategy(const Context& context, const ActionBinding& binding, std::uint32_t index) {
    if (binding.strategy) context.restart(*binding.strategy);
    if (binding.has_place()) context[binding.arrived] = TravelState::going;
    Physique& self = context.self;
    const std::optional<Stall>& stall = self.habits->stall;
    if (!stall || stall->binding != index) return;
    if (steering::distance(stall->position, self.body.position) < self.body.radius)
        self.journey.headway.waited = stall->waited;
    self.habits.edit().stall.reset();
}

/// An `idle` has no end, so one that cannot get there says so once and tries again.
RunReport idle_report(const Outcome& outcome, Journey& journey) {
    RunReport report;
    if (outcome.progress != failed || outcome.cause == Cause::strategy_failed) return report;
    if (!std::exchange(journey.failure_reported, true)) report.cause = outcome.cause;
    if (outcome.cause == Cause::no_progress) journey.forget_way();
    return report;
}

RunReport report_of(const Outcome& outcome, const Context& context, bool is_idle) {
    return is_idle ? idle_report(outcome, context.self.journey) : action_report(outcome, context);
}

}  // namespace

RunReport action_report(const Outcome& outcome, const Context& context) {
    return {.progress = outcome.progress,
            .cause = outcome.progress == failed ? outcome.cause : Cause::strategy_failed,
            .locked = outcome.locked.value_or(outcome.progress != underway && context.uninterruptible()),
            .commit = context.wants_commit()};
}

void BodySystem::run_strategies(const Group& group) {
    std::array<Turn*, Cohort::most> together;
    std::size_t count = 0;
    for (Turn& turn : group.turns) {
        if (turn.next != Turn::Next::run) continue;
        turn.next = Turn::Next::report;
        const ActionBinding* binding = follow_run(*turn.actor);
        if (!binding) continue;
        if (binding->run_cohort) {
            together[count++] = &turn;
        } else if (binding->acting == Acting::never) {
            run_strategy(turn, *binding, nullptr);
        } else if (binding->acting == Acting::side_by_side && !group.species.has_channels) {
            run_side_by_side(turn, *binding);
        } else {
            turn.next = Turn::Next::run_in_turn;
        }
    }
    if (count > 0) run_cohorts(group, std::span(together).first(count));
}

void BodySystem::run_cohorts(const Group& group, std::span<Turn*> turns) {
    while (!turns.empty()) {
        const std::uint32_t index = *turns[0]->actor->stage_state().binding;
        const auto others =
            std::ranges::partition(turns, [&](Turn* turn) { return *turn->actor->stage_state().binding == index; });
        const std::size_t count = turns.size() - others.size();
        std::array<Actor*, Cohort::most> actors;
        std::array<Outcome*, Cohort::most> outcomes;
        for (std::size_t i = 0; i < count; ++i) {
            actors[i] = turns[i]->actor;
            outcomes[i] = &turns[i]->outcome;
        }
        const ActionBinding& binding = group.species.bindings[index];
        binding.run_cohort({std::span(actors).first(count), std::span(outcomes).first(count), *setting_});
        for (Turn* turn : turns.first(count)) {
            const Context context = context_of(*turn->actor);
            if (turn->actor->stage_state().annotating) context.note(*binding.strategy, turn->outcome);
            turn->report = report_of(turn->outcome, context, &binding == &group.species.bindings.back());
        }
        turns = turns.subspan(count);
    }
}

void BodySystem::run_side_by_side(Turn& turn, const ActionBinding& binding) {
    Physique& self = turn.actor->physique();
    const std::span<std::uint64_t> cells =
        std::span(self.cells).subspan(binding.strategy->cells.word, binding.strategy->cells.count);
    std::array<std::uint64_t, most_cells_side_by_side> before;
    for (std::size_t i = 0; i < cells.size(); ++i) before[i] = cells[i];
    Deeds deeds{deeds_, turn.actor->species().data().commits_alone ? Deeds::Leave::to_commit : Deeds::Leave::none};
    run_strategy(turn, binding, &deeds);
    if (!deeds.wants_turn) return;
    std::copy_n(before.begin(), cells.size(), cells.begin());
    turn.next = Turn::Next::run_in_turn;
}

void BodySystem::follow_up(Turn& turn) const {
    Actor& actor = *turn.actor;
    // An action that ends makes an event.
    if (!actor.mind().events().empty()) {
        if (!actor.stage_state().gestures.empty()) stop_ended_gestures(actor);
        const RunStatus run = moving_run(actor);
        if (stop_if_ended(actor, run) && run.ending != Ending::finished) turn.outcome = {};
        // It may have mended the legs, or worn them out.
        actor.read_stats();
    }
    const Physique& self = actor.physique();
    const Detour* detour = self.journey.detour.made();
    const Aftermath* aftermath = self.aftermath.made();
    const bool meets_others = Traffic::concerns(self) || (detour && detour->route.status == Route::Status::asked) ||
                              (aftermath && !aftermath->heals.empty());
    turn.next = meets_others ? Turn::Next::meet_others : Turn::Next::move;
}

const ActionBinding* BodySystem::follow_run(Actor& actor) const {
    const RunStatus run = moving_run(actor);
    stop_if_ended(actor, run);
    if (!run.live || run.bound) return nullptr;
    const SpeciesData& species = actor.species().data();
    const std::uint32_t index = species.binding_index(run.action);
    const ActionBinding& binding = species.bindings[index];
    if (!binding.run_by_body) return nullptr;
    // After a change of `body`, an action that goes on starts its strategy again.
    if (StageState& state = actor.stage_state(); !state.binding) {
        state.binding = index;
        state.run = run.serial;
        start_strategy(context_of(actor), binding, index);
    }
    return &binding;
}

void BodySystem::run_strategy(Turn& turn, const ActionBinding& binding, Deeds* deeds) const {
    const SpeciesData& species = turn.actor->species().data();
    Context context = context_of(*turn.actor);
    if (deeds) context.allow_acts(*deeds);
    turn.outcome = perform(context, species, binding);
    if (!deeds || !deeds->wants_turn)
        turn.report = report_of(turn.outcome, context, &binding == &species.bindings.back());
}

void BodySystem::stop_strategy(Actor& actor, bool remember_stall) const {
    constexpr float least_stall = 0.5F;
    Context context = context_of(actor);
    Physique& self = actor.physique();
    std::optional<std::uint32_t>& binding = actor.stage_state().binding;
    if (remember_stall && self.journey.headway.waited > least_stall)
        self.habits.edit().stall = {*binding, self.body.position, self.journey.headway.waited};
    for (const Hook& hook : actor.species().data().bindings[*binding].stops) hook(context);
    binding.reset();
    self.journey.forget();
}

Result<> BodySystem::rebuild(std::span<Actor* const> actors, std::span<const Species> species,
                             const Surroundings& world) {
    if (Result<> checked = check_obstacles(world); !checked) return checked;
    set_scene(world, setting_ ? setting_->dt : 0);
    Diagnostics faults;
    rebuilt_.assign(actors, Roster::Purpose::rebuild, faults);
    for (std::size_t i = 0; i < actors.size() && faults.empty(); ++i) rebuild(*actors[i], species[i]);
    return Error(std::move(faults));
}

void BodySystem::rebuild(Actor& actor, const Species& species) const {
    const SpeciesData& next = species.data();
    const bool same_body = actor.mind().domain().agent().body == next.blueprint.domain().agent().body;
    stop_if_ended(actor, moving_run(actor));
    // Strategies are stopped first, while the facts that they read are still there.
    const auto goes_on = [&](std::uint32_t binding) {
        const SpeciesData& old = actor.species().data();
        const ActionId running = binding + 1 < old.bindings.size() ? ActionId(binding) : ActionId();
        const auto action = detail::run_under(actor.mind().domain(), running, next.blueprint.domain());
        return same_body && action &&
               StrategyLayout::of(old.bindings[binding]).suits(next.bindings[next.binding_index(*action)]);
    };
    if (const auto binding = actor.stage_state().binding; binding && !goes_on(*binding)) stop_strategy(actor, false);
    stop_gestures(actor, [&](const StageState::Gesture& gesture) { return goes_on(gesture.binding); });
    actor.mind().adopt(species.blueprint());
    carry_over(actor, BodyLayout::of(actor), species, same_body);
}

}  // namespace ploy::body
