#include "perform.hpp"

#include <algorithm>

#include "movement/travel.hpp"
#include "ploy/steering/motion.hpp"

namespace ploy::body {
namespace {

/// By how much the gap is wider than was good enough on arrival.
float excess_gap(const Context& context, const Sighting& target, const Finder& finder) {
    return gap_to(context, target) - std::max(context(finder.within), context.self.journey.arrival->gap);
}

/// A `do` that moves the agent may leave a target that stays where it was: it was only where the deed begins.
bool is_parted(const Context& context, const Sighting& target, const Finder& finder) {
    const Arrival& arrival = *context.self.journey.arrival;
    const float slack = context.self.body.radius / 2 + least_gap(target.body.position);
    if (context.mind.committed() || excess_gap(context, target, finder) <= slack) return false;
    return !arrival.roamed || steering::distance(arrival.target, target.body.position) > slack;
}

/// Nothing once the agent is at the target.
std::optional<Outcome> get_to(Context& context, const Sighting& target, const Finder& finder, Visit& visit) {
    Journey& journey = context.self.journey;
    const auto note_arrival = [&] { journey.arrival = {target.body.position, gap_to(context, target)}; };
    if (visit == Visit::there) {
        // The game has only now said where the target is, or the save did not.
        if (!journey.arrival) note_arrival();
        if (!is_parted(context, target, finder)) return std::nullopt;
        visit = Visit::catching_up;
        journey.forget();
        // Its mind is about to learn that the target is out of reach.
        if (!context.self.can_move()) return Outcome{underway};
    }
    const Outcome going =
        travel(context, target, {.within = context(finder.within), .as_near_as_possible = finder.as_near_as_possible});
    if (going.progress != done) return going;
    journey.forget();
    note_arrival();
    return std::nullopt;
}

/// Walks along with a target that moves, so that a wait beside it need not pause.
std::optional<Vec> keep_up(const Context& context, const Sighting& target, const Finder& finder) {
    if (target.body.velocity == Vec(0.0F) || excess_gap(context, target, finder) <= 0) return std::nullopt;
    return steering::arrive(context.mover(), place_beside(context, target, context(finder.within)),
                            target.body.velocity)
        .linear;
}

/// For a strategy that goes to the target by itself. If it then only waits there, it too must stay with the target.
Outcome perform_own_way(Context& context, const Finder& finder, const Routine& routine) {
    Visit& visit = context[routine.arrived];
    Journey& journey = context.self.journey;
    const auto target = routine.acts ? std::nullopt : context.action_target();
    if (!target) return context.run(*routine.tactic);
    if (visit != Visit::going) {
        if (const auto going = get_to(context, *target, finder, visit)) return *going;
    }
    const Outcome outcome = context.run(*routine.tactic);
    if (outcome.linear || journey.headway.attempt) {
        visit = Visit::going;
    } else if (visit != Visit::going) {
        visit = Visit::there;
    } else if (gap_to(context, *target) <= context(finder.within) + context.self.body.radius) {
        visit = Visit::there;
        journey.arrival = {target->body.position, gap_to(context, *target)};
    }
    return outcome;
}

}  // namespace

Outcome perform(Context& context, const SpeciesData& species, const Routine& routine) {
    if (!routine.target.valid()) return context.run(*routine.tactic);
    const Finder& finder = species.finders[routine.target.index()];
    if (routine.finds_own_way) return perform_own_way(context, finder, routine);

    const auto target = context.action_target();
    if (target) {
        if (const auto going = get_to(context, *target, finder, context[routine.arrived])) return *going;
    }
    context[routine.arrived] = Visit::there;
    if (!routine.tactic)
        return {routine.duration ? running : done, target ? keep_up(context, *target, finder) : std::nullopt};
    const Outcome outcome = context.run(*routine.tactic);
    if (auto& arrival = context.self.journey.arrival; arrival && outcome.linear) arrival->roamed = true;
    return outcome;
}

}  // namespace ploy::body
