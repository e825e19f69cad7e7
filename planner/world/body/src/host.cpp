#include <algorithm>

#include "aim.hpp"
#include "body_system.hpp"
#include "movement/travel.hpp"
#include "perform.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

// Thousands of agents looking past thousands of claims on every tick would be quadratic. So after a long look an
// agent keeps its answer for a tick for each so many claims that it met, up to a limit.
constexpr std::uint32_t claims_per_tick = 32;
constexpr std::uint32_t longest_rest = 120;

std::uint32_t binding_index(const SpeciesData& species, ActionId action) {
    return static_cast<std::uint32_t>(action.valid() ? action.index() : species.bindings.size() - 1);
}

/// For a body that cannot move: whether every action with this target would first have to travel there.
bool stranded(Context& context, const SpeciesData& species, const TargetRequest& request,
              std::optional<std::uint32_t> running_binding) {
    for (std::size_t i = 0; i < species.bindings.size(); ++i) {
        const ActionBinding& binding = species.bindings[i];
        if (binding.target != request.id) continue;
        if (binding.finds_own_way || !binding.run_by_body) return false;
        if (running_binding == i && context[binding.arrived] == TravelState::there) return false;
    }
    const TargetSelector& selector = species.selectors[request.id.index()];
    if (selector.as_near_as_possible) return false;
    const auto nearest = find_any(context, selector);
    return nearest && gap_to(context, *nearest) > context(selector.within);
}

/// An `idle` has no end, so one that cannot get there says so and tries again.
void note_idle_failure(ActionContext& action, Journey& journey, Cause cause) {
    if (cause == Cause::strategy_failed) return;
    if (!std::exchange(journey.failure_reported, true)) static_cast<void>(action.fail(cause));
    if (cause == Cause::no_progress) journey.forget_way();
}

bool same_cells(const ActionBinding& old, const ActionBinding& next) {
    const auto count = [](const ActionBinding& binding) {
        return binding.strategy ? binding.strategy->cells.count : 0;
    };
    return next.run_by_body && count(old) == count(next) && old.arrived.count == next.arrived.count;
}

void carry_cells(const ActionBinding& old, std::span<const std::uint64_t> from, const ActionBinding& next,
                 std::span<std::uint64_t> to) {
    if (old.arrived.count > 0) to[next.arrived.word] = from[old.arrived.word];
    if (!old.strategy || !next.strategy) return;
    std::ranges::copy(from.subspan(old.strategy->cells.word, old.strategy->cells.count),
                      to.subspan(next.strategy->cells.word).begin());
}

/// By name, and only those that have been moved from where they rest.
std::vector<float> carried_knobs(const SpeciesData& before, std::span<const float> values, const SpeciesData& after) {
    std::vector<float> knobs = after.knobs;
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i] == before.knobs[i]) continue;
        const auto found = std::ranges::find(after.knob_names, before.knob_names[i]);
        if (found != after.knob_names.end()) knobs[found - after.knob_names.begin()] = values[i];
    }
    return knobs;
}

}  // namespace

Point BodySystem::position(const Agent& agent) { return to_point(actor_of(agent).physique_.body.position); }

Target BodySystem::resolve(const Agent& agent, const TargetRequest& request) {
    Actor& actor = actor_of(agent);
    const TargetSelector& selector = actor.species_.data().selectors[request.id.index()];
    if (!selector.find) return request.last;
    if (actor.physique_.destroyed) return Target::missing();
    Context context = context_of(actor);
    if (!actor.inactive_ && !actor.physique_.can_move() &&
        stranded(context, actor.species_.data(), request, actor.binding_)) {
        return Target::out_of_reach();
    }
    if (request.keep && request.last.thing != Thing::none) {
        return to_target(follow(context, selector, to_handle(request.last.thing)));
    }
    const auto free = [&](Thing thing) { return thing == Thing::none || !request.taken(thing); };
    Actor::TargetQuery& query = actor.queries_[request.id.index()];
    if (!query.candidate) query.candidate = to_target(find_any(context, selector));
    if (free(query.candidate->thing)) return *query.candidate;
    if (query.rest > 0) {
        const bool still_good = request.last.thing != Thing::none && free(request.last.thing);
        return still_good ? to_target(follow(context, selector, to_handle(request.last.thing))) : Target::missing();
    }
    std::uint32_t asked = 0;
    const auto found = selector.find(context, [&](Handle other) {
        if (!request.failed(to_thing(other))) ++asked;
        return free(to_thing(other));
    });
    query.rest = std::min(asked / claims_per_tick, longest_rest);
    return to_target(found);
}

void BodySystem::start(ActionContext& action) {
    Actor& actor = actor_of(action.agent());
    const SpeciesData& species = actor.species_.data();
    const std::uint32_t index = binding_index(species, action.action());
    const ActionBinding& binding = species.bindings[index];
    actor.outcome_.reset();
    actor.binding_.reset();
    if (!binding.run_by_body) return;
    actor.binding_ = index;
    actor.failure_ = Cause::strategy_failed;
    const Context context = context_of(actor);
    if (binding.strategy) context.restart(*binding.strategy);
    if (binding.target.valid()) context[binding.arrived] = TravelState::going;
    Physique& self = actor.physique_;
    if (!self.stall || self.stall->binding != index) return;
    if (steering::distance(self.stall->position, self.body.position) < self.body.radius)
        self.journey.headway.waited = self.stall->waited;
    self.stall.reset();
}

Progress BodySystem::run(ActionContext& action) {
    Actor& actor = actor_of(action.agent());
    const SpeciesData& species = actor.species_.data();
    // After a change of `body`, an action that goes on starts its strategy again.
    if (!actor.binding_) start(action);
    if (!actor.binding_) return Host::run(action);
    if (!actor.outcome_) {
        Context context = context_of(actor);
        context.action_ = &action;
        context.taken_ = &taken_;
        actor.outcome_ = perform(context, species, species.bindings[*actor.binding_]);
    }
    const Outcome& outcome = *actor.outcome_;
    if (!action.action().valid()) {
        if (outcome.progress == failed) note_idle_failure(action, actor.physique_.journey, actor.failure_);
        return running;
    }
    if (outcome.locked.value_or(outcome.progress != underway && context_of(actor).uninterruptible())) {
        action.lock();
    } else {
        action.unlock();
    }
    return outcome.progress == failed ? action.fail(actor.failure_) : outcome.progress;
}

void BodySystem::stop(ActionContext& action, Ending ending) {
    Actor& actor = actor_of(action.agent());
    if (!actor.binding_) return;
    Physique& self = actor.physique_;
    constexpr float least_stall = 0.5F;
    if (ending == Ending::cancelled && self.journey.headway.waited > least_stall)
        self.stall = {*actor.binding_, self.body.position, self.journey.headway.waited};
    stop_running(actor);
    if (ending != Ending::finished) actor.outcome_.reset();
}

void BodySystem::stop_running(Actor& actor) const {
    Context context = context_of(actor);
    for (const Hook& hook : actor.species_.data().bindings[*actor.binding_].stops) hook(context);
    actor.binding_.reset();
    actor.physique_.journey.forget();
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

void BodySystem::rebuild(Actor& actor, const Species& species) {
    actor.mind_.adopt(species.blueprint(), this);

    const SpeciesData& before = actor.species_.data();
    const SpeciesData& after = species.data();
    const bool same_body = before.blueprint.domain().agent().body == after.blueprint.domain().agent().body;
    // An action outlives `adopt` only if its `do` is the same, so its strategy can carry on from where it was.
    const std::uint32_t successor = binding_index(after, actor.mind_.action());
    const ActionBinding* binding = actor.binding_ ? &before.bindings[*actor.binding_] : nullptr;
    const bool idled = actor.binding_ == binding_index(before, {});
    const bool goes_on = binding && same_body && idled != actor.mind_.action().valid() &&
                         same_cells(*binding, after.bindings[successor]);
    if (binding && !goes_on) {
        Context context = context_of(actor);
        for (const Hook& hook : binding->stops) hook(context);
    }
    Physique& self = actor.physique_;
    std::vector<std::uint64_t> cells = after.cells;
    if (same_body) std::copy_n(self.cells.begin(), std::min(before.trait_cells, after.trait_cells), cells.begin());
    if (goes_on) carry_cells(*binding, self.cells, after.bindings[successor], cells);
    if (!goes_on) self.journey.forget();
    self.stall.reset();
    self.cells = std::move(cells);
    self.knobs = same_body ? carried_knobs(before, self.knobs, after) : after.knobs;
    // These view text that the old Species holds.
    actor.physique_.annotations.clear();
    actor.physique_.phases_begun.clear();
    actor.placed_ = actor.placed_ && same_body;
    actor.binding_ = goes_on ? std::optional(successor) : std::nullopt;
    actor.queries_.clear();
    actor.species_ = species;
    actor.read_stats();
}

}  // namespace ploy::body
