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

std::uint32_t routine_index(const SpeciesData& species, ActionId action) {
    return static_cast<std::uint32_t>(action.valid() ? action.index() : species.routines.size() - 1);
}

/// For a body that cannot move: whether every action with this target would first have to travel there.
bool stranded(Context& context, const SpeciesData& species, const TargetRequest& request,
              std::optional<std::uint32_t> running_routine) {
    for (std::size_t i = 0; i < species.routines.size(); ++i) {
        const Routine& routine = species.routines[i];
        if (routine.target != request.id) continue;
        if (routine.finds_own_way || !routine.bodily) return false;
        if (running_routine == i && context[routine.arrived] == Visit::there) return false;
    }
    const Finder& finder = species.finders[request.id.index()];
    if (finder.as_near_as_possible) return false;
    const auto nearest = find_any(context, finder);
    return nearest && gap_to(context, *nearest) > context(finder.within);
}

/// An `idle` has no end, so one that cannot get there says so and tries again.
void note_idle_failure(ActionContext& action, Journey& journey, Cause cause) {
    if (cause == Cause::strategy_failed) return;
    if (!std::exchange(journey.failure_reported, true)) static_cast<void>(action.fail(cause));
    if (cause == Cause::no_progress) journey.forget_way();
}

bool same_cells(const Routine& old, const Routine& next) {
    const auto count = [](const Routine& routine) { return routine.tactic ? routine.tactic->cells.count : 0; };
    return next.bodily && count(old) == count(next) && old.arrived.count == next.arrived.count;
}

void carry_cells(const Routine& old, std::span<const std::uint64_t> from, const Routine& next,
                 std::span<std::uint64_t> to) {
    if (old.arrived.count > 0) to[next.arrived.word] = from[old.arrived.word];
    if (!old.tactic || !next.tactic) return;
    std::ranges::copy(from.subspan(old.tactic->cells.word, old.tactic->cells.count),
                      to.subspan(next.tactic->cells.word).begin());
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
    const Finder& finder = actor.species_.data().finders[request.id.index()];
    if (!finder.find) return request.last;
    if (actor.physique_.destroyed) return Target::missing();
    Context context = context_of(actor);
    if (!actor.resting_ && !actor.physique_.can_move() &&
        stranded(context, actor.species_.data(), request, actor.routine_)) {
        return Target::out_of_reach();
    }
    if (request.keep && request.last.thing != Thing::none) {
        return to_target(follow(context, finder, to_handle(request.last.thing)));
    }
    const auto free = [&](Thing thing) { return thing == Thing::none || !request.taken(thing); };
    Actor::TargetQuery& query = actor.queries_[request.id.index()];
    if (!query.candidate) query.candidate = to_target(find_any(context, finder));
    if (free(query.candidate->thing)) return *query.candidate;
    if (query.rest > 0) {
        const bool still_good = request.last.thing != Thing::none && free(request.last.thing);
        return still_good ? to_target(follow(context, finder, to_handle(request.last.thing))) : Target::missing();
    }
    std::uint32_t asked = 0;
    const auto found = finder.find(context, [&](Handle other) {
        if (!request.failed(to_thing(other))) ++asked;
        return free(to_thing(other));
    });
    query.rest = std::min(asked / claims_per_tick, longest_rest);
    return to_target(found);
}

void BodySystem::start(ActionContext& action) {
    Actor& actor = actor_of(action.agent());
    const SpeciesData& species = actor.species_.data();
    const std::uint32_t index = routine_index(species, action.action());
    const Routine& routine = species.routines[index];
    actor.outcome_.reset();
    actor.routine_.reset();
    if (!routine.bodily) return;
    actor.routine_ = index;
    actor.failure_ = Cause::strategy_failed;
    const Context context = context_of(actor);
    if (routine.tactic) context.restart(*routine.tactic);
    if (routine.target.valid()) context[routine.arrived] = Visit::going;
    Physique& self = actor.physique_;
    if (!self.stall || self.stall->routine != index) return;
    if (steering::distance(self.stall->position, self.body.position) < self.body.radius)
        self.journey.headway.waited = self.stall->waited;
    self.stall.reset();
}

Progress BodySystem::run(ActionContext& action) {
    Actor& actor = actor_of(action.agent());
    const SpeciesData& species = actor.species_.data();
    // After a change of `body`, an action that goes on starts its strategy again.
    if (!actor.routine_) start(action);
    if (!actor.routine_) return Host::run(action);
    if (!actor.outcome_) {
        Context context = context_of(actor);
        context.action_ = &action;
        context.taken_ = &taken_;
        actor.outcome_ = perform(context, species, species.routines[*actor.routine_]);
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
    if (!actor.routine_) return;
    Physique& self = actor.physique_;
    constexpr float least_stall = 0.5F;
    if (ending == Ending::cancelled && self.journey.headway.waited > least_stall)
        self.stall = {*actor.routine_, self.body.position, self.journey.headway.waited};
    end_routine(actor);
    if (ending != Ending::finished) actor.outcome_.reset();
}

void BodySystem::end_routine(Actor& actor) const {
    Context context = context_of(actor);
    for (const Hook& hook : actor.species_.data().routines[*actor.routine_].stops) hook(context);
    actor.routine_.reset();
    actor.physique_.journey.forget();
}

Result<> BodySystem::rebuild(std::span<Actor* const> actors, std::span<const Species> species,
                             const Surroundings& world) {
    world_ = &world;
    if (Result<> checked = check_obstacles(world); !checked) return checked;
    paths.survey(world);
    Diagnostics faults;
    dismiss();
    for (Actor* actor : actors) {
        if (const std::string_view fault = enrol(*actor); !fault.empty())
            tell(*actor, "cannot be rebuilt", fault, faults);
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
    const std::uint32_t successor = routine_index(after, actor.mind_.action());
    const Routine* routine = actor.routine_ ? &before.routines[*actor.routine_] : nullptr;
    const bool idled = actor.routine_ == routine_index(before, {});
    const bool goes_on = routine && same_body && idled != actor.mind_.action().valid() &&
                         same_cells(*routine, after.routines[successor]);
    if (routine && !goes_on) {
        Context context = context_of(actor);
        for (const Hook& hook : routine->stops) hook(context);
    }
    Physique& self = actor.physique_;
    std::vector<std::uint64_t> cells = after.cells;
    if (same_body) std::copy_n(self.cells.begin(), std::min(before.trait_cells, after.trait_cells), cells.begin());
    if (goes_on) carry_cells(*routine, self.cells, after.routines[successor], cells);
    if (!goes_on) self.journey.forget();
    self.stall.reset();
    self.cells = std::move(cells);
    self.knobs = same_body ? carried_knobs(before, self.knobs, after) : after.knobs;
    // These view text that the old Species holds.
    actor.physique_.annotations.clear();
    actor.physique_.phases_begun.clear();
    actor.placed_ = actor.placed_ && same_body;
    actor.routine_ = goes_on ? std::optional(successor) : std::nullopt;
    actor.queries_.clear();
    actor.species_ = species;
    actor.read_stats();
}

}  // namespace ploy::body
