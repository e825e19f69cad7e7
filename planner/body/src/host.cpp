#include <algorithm>

#include "aim.hpp"
#include "director.hpp"
#include "travel.hpp"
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
        if (running_routine == i && context[routine.arrived] != 0) return false;
    }
    const Finder& finder = species.finders[request.id.index()];
    const auto nearest = find_any(context, finder);
    return nearest && gap_to(context, *nearest) > context(finder.within);
}

/// Keeps the leading values that belong to the agent's `body`, and takes the rest afresh.
template <class T>
void carry_over(std::vector<T>& own, const std::vector<T>& fresh, std::size_t kept) {
    own.resize(kept);
    own.insert(own.end(), fresh.begin() + static_cast<std::ptrdiff_t>(kept), fresh.end());
}

}  // namespace

Outcome perform(Context& context, const SpeciesData& species, const Routine& routine) {
    if (!routine.target.valid() || routine.finds_own_way) return context.run(*routine.tactic);

    if (context[routine.arrived] == 0) {
        if (const auto target = context.action_target()) {
            const Outcome going = travel(context, *target, context(species.finders[routine.target.index()].within));
            if (going.progress != done) return going;
        }
        context[routine.arrived] = 1;
    }
    return routine.tactic ? context.run(*routine.tactic) : Outcome{routine.duration ? running : done};
}

Point Director::position(const Agent& agent) { return to_point(actor_of(agent).physique_.body.position); }

Target Director::resolve(const Agent& agent, const TargetRequest& request) {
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
    Actor::Quest& quest = actor.quests_[request.id.index()];
    if (!quest.candidate) quest.candidate = to_target(find_any(context, finder));
    if (free(quest.candidate->thing)) return *quest.candidate;
    if (quest.rest > 0) {
        const bool still_good = request.last.thing != Thing::none && free(request.last.thing);
        return still_good ? to_target(follow(context, finder, to_handle(request.last.thing))) : Target::missing();
    }
    std::uint32_t asked = 0;
    const auto found = finder.find(context, [&](Handle other) {
        ++asked;
        return free(to_thing(other));
    });
    quest.rest = std::min(asked / claims_per_tick, longest_rest);
    return to_target(found);
}

void Director::start(ActionContext& action) {
    Actor& actor = actor_of(action.agent());
    const SpeciesData& species = actor.species_.data();
    const std::uint32_t index = routine_index(species, action.action());
    const Routine& routine = species.routines[index];
    actor.outcome_.reset();
    actor.routine_.reset();
    if (!routine.bodily) return;
    actor.routine_ = index;
    const Context context = context_of(actor);
    if (routine.tactic) context.restart(*routine.tactic);
    if (routine.target.valid()) context[routine.arrived] = 0;
}

Progress Director::run(ActionContext& action) {
    Actor& actor = actor_of(action.agent());
    const SpeciesData& species = actor.species_.data();
    // After a change of parts, an action that goes on starts its strategy again.
    if (!actor.routine_) start(action);
    if (!actor.routine_) return Host::run(action);
    if (!actor.outcome_) {
        Context context = context_of(actor);
        context.action_ = &action;
        context.taken_ = &taken_;
        actor.outcome_ = perform(context, species, species.routines[*actor.routine_]);
    }
    return action.action().valid() ? actor.outcome_->progress : running;
}

void Director::stop(ActionContext& action, Ending ending) {
    Actor& actor = actor_of(action.agent());
    if (!actor.routine_) return;
    end_routine(actor);
    if (ending != Ending::finished) actor.outcome_.reset();
}

void Director::end_routine(Actor& actor) const {
    Context context = context_of(actor);
    // A last look lets the target's finder see that there was no way there.
    if (actor.physique_.route.blocked) (void)context.action_target();
    for (const Hook& hook : actor.species_.data().routines[*actor.routine_].stops) hook(context);
    actor.routine_.reset();
    actor.physique_.route.forget();
}

Result<> Director::rebuild(std::span<Actor* const> actors, std::span<const Species> species,
                           const Surroundings& world) {
    world_ = &world;
    Diagnostics faults;
    dismiss();
    for (Actor* actor : actors) {
        if (const std::string_view fault = enrol(*actor); !fault.empty())
            tell(*actor, "cannot be rebuilt", fault, faults);
    }
    for (std::size_t i = 0; i < actors.size() && faults.empty(); ++i) rebuild(*actors[i], species[i]);
    return Error(std::move(faults));
}

void Director::rebuild(Actor& actor, const Species& species) {
    actor.mind_.adopt(species.blueprint(), this);

    const SpeciesData& before = actor.species_.data();
    const SpeciesData& after = species.data();
    Context context = context_of(actor);
    if (actor.routine_) {
        for (const Hook& hook : before.routines[*actor.routine_].stops) hook(context);
    }
    const bool same_body = before.blueprint.domain().agent().body == after.blueprint.domain().agent().body;
    carry_over(actor.physique_.cells, after.cells, same_body ? after.trait_cells : 0);
    carry_over(actor.physique_.knobs, after.knobs, same_body ? after.trait_knobs : 0);
    // These view text that the old Species holds.
    actor.physique_.annotations.clear();
    actor.physique_.phases_begun.clear();
    actor.placed_ = actor.placed_ && same_body;
    actor.routine_.reset();
    actor.quests_.clear();
    actor.species_ = species;
    actor.read_stats();
}

}  // namespace ploy::body
