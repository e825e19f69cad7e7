#include <algorithm>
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
    if (!self.stall || self.stall->binding != index) return;
    if (steering::distance(self.stall->position, self.body.position) < self.body.radius)
        self.journey.headway.waited = self.stall->waited;
    self.stall.reset();
}

/// An `idle` has no end, so one that cannot get there says so once and tries again.
RunReport idle_report(const Outcome& outcome, Journey& journey) {
    RunReport report;
    if (outcome.progress != failed || outcome.cause == Cause::strategy_failed) return report;
    if (!std::exchange(journey.failure_reported, true)) report.cause = outcome.cause;
    if (outcome.cause == Cause::no_progress) journey.forget_way();
    return report;
}

}  // namespace

RunReport action_report(const Outcome& outcome, const Context& context) {
    return {.progress = outcome.progress,
            .cause = outcome.progress == failed ? outcome.cause : Cause::strategy_failed,
            .locked = outcome.locked.value_or(outcome.progress != underway && context.uninterruptible()),
            .commit = context.wants_commit()};
}

Result<> BodySystem::act() {
    outcomes_.resize(actors_.size());
    reports_.resize(actors_.size());
    for_each_index([this](std::size_t index) {
        outcomes_[index] = {};
        reports_[index].reset();
        const ActionBinding* binding = follow_run(*actors_[index]);
        if (binding && !binding->acts) run_strategy(index, *binding);
    });
    // One at a time, since of two that reach for one thing the earlier gets it.
    taken_.clear();
    side_reports_.clear();
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        if (reports_[index] && !any_has_channels_) continue;
        const Actor& actor = *actors_[index];
        const SpeciesData& species = actor.species().data();
        if (const auto running = actor.stage_state().binding; running && !reports_[index])
            run_strategy(index, species.bindings[*running]);
        if (species.has_channels) run_gestures(index);
    }
    Result<> acted = scheduler.act(reports_, side_reports_);
    float largest_radius = 0;
    for (std::size_t index = 0; index < actors_.size(); ++index) {
        Actor& actor = *actors_[index];
        // An action that ends makes an event.
        if ((reports_[index] || any_has_channels_) && !actor.mind().events().empty()) {
            stop_ended_gestures(actor);
            const RunStatus run = moving_run(actor);
            if (stop_if_ended(actor, run) && run.ending != Ending::finished) outcomes_[index] = {};
        }
        if (!actor.physique().heals.empty()) apply_heals(actor);
        largest_radius = std::max(largest_radius, actor.physique().body.radius);
        if (actor.stage_state().inactive) continue;
        traffic_.consider(actor);
        if (actor.physique().journey.route.status == Route::Status::asked) paths.add(actor);
    }
    traffic_.direct({by_index_, *world_, paths.obstacles(), dt_, largest_radius});
    paths.serve(*world_, dt_);
    return acted;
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

void BodySystem::run_strategy(std::size_t index, const ActionBinding& binding) {
    Actor& actor = *actors_[index];
    Context context = context_of(actor);
    if (binding.acts) context.allow_acts(taken_);
    const Outcome& outcome = outcomes_[index] = perform(context, actor.species().data(), binding);
    const bool idle = &binding == &actor.species().data().bindings.back();
    reports_[index] = idle ? idle_report(outcome, context.self.journey) : action_report(outcome, context);
}

void BodySystem::stop_strategy(Actor& actor, bool remember_stall) const {
    constexpr float least_stall = 0.5F;
    Context context = context_of(actor);
    Physique& self = actor.physique();
    std::optional<std::uint32_t>& binding = actor.stage_state().binding;
    if (remember_stall && self.journey.headway.waited > least_stall)
        self.stall = {*binding, self.body.position, self.journey.headway.waited};
    for (const Hook& hook : actor.species().data().bindings[*binding].stops) hook(context);
    binding.reset();
    self.journey.forget();
}

Result<> BodySystem::rebuild(std::span<Actor* const> actors, std::span<const Species> species,
                             const Surroundings& world) {
    world_ = &world;
    if (Result<> checked = check_obstacles(world); !checked) return checked;
    paths.survey(world);
    Diagnostics faults;
    clear_index();
    for (Actor* actor : actors) {
        if (const std::string_view fault = index_actor(*actor); !fault.empty())
            report_fault(*actor, "cannot be rebuilt", fault, faults);
    }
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
