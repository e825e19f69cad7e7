#include "body_system.hpp"

#include <algorithm>

#include "movement/travel.hpp"
#include "ploy/steering/motion.hpp"

namespace ploy::body {
namespace {

/// By how much the gap is wider than was good enough on arrival.
float excess_gap(const Context& context, const Sighting& target, const TargetSelector& selector) {
    return gap_to(context, target) - std::max(context(selector.within), (*context.self.journey.arrival)->gap);
}

/// A `do` that moves the agent may leave a target that stays where it was: that was only where the `do` begins.
bool is_parted(const Context& context, const Sighting& target, const TargetSelector& selector) {
    const Arrival& arrival = **context.self.journey.arrival;
    const float slack = context.self.body.radius / 2 + least_gap(target.body.position);
    if (excess_gap(context, target, selector) <= slack) return false;
    if (const auto run = context.action(); run && run->committed()) return false;
    return !arrival.roamed || steering::distance(arrival.target, target.body.position) > slack;
}

/// Nothing once the agent is at the target.
std::optional<Outcome> get_to(Context& context, const Sighting& target, const TargetSelector& selector,
                              TravelState& state) {
    Journey& journey = context.self.journey;
    const auto note_arrival = [&] { journey.arrival.edit() = {target.body.position, gap_to(context, target)}; };
    if (state == TravelState::there) {
        // The game has only now said where the target is, or the save did not.
        if (!*journey.arrival) note_arrival();
        if (!is_parted(context, target, selector)) return std::nullopt;
        state = TravelState::catching_up;
        journey.forget();
        // Its mind is about to learn that the target is out of reach.
        if (!context.self.can_move()) return Outcome{underway};
    }
    const Outcome going = travel(
        context, target,
        {.within = context(selector.within), .as_near_as_possible = selector.as_near_as_possible || selector.is_guess});
    if (going.progress != done) return going;
    journey.forget();
    note_arrival();
    return std::nullopt;
}

/// Walks along with a target that moves, so that a wait beside it need not pause.
std::optional<Vec> keep_up(const Context& context, const Sighting& target, const TargetSelector& selector) {
    if (target.body.velocity == Vec(0.0F) || excess_gap(context, target, selector) <= 0) return std::nullopt;
    return steering::arrive(context.mover(), place_beside(context, target, context(selector.within)),
                            target.body.velocity)
        .linear;
}

/// For a strategy that goes to the target by itself. If it then only waits there, it too must stay with the target.
Outcome perform_own_way(Context& context, const TargetSelector& selector, const ActionBinding& binding) {
    TravelState& state = context[binding.arrived];
    Journey& journey = context.self.journey;
    const auto target = binding.acting != Acting::never ? std::nullopt : context.action_target();
    if (!target) return context.run(*binding.strategy);
    if (state != TravelState::going) {
        if (const auto going = get_to(context, *target, selector, state)) return *going;
    }
    const Outcome outcome = context.run(*binding.strategy);
    if (outcome.linear || journey.headway.attempt) {
        state = TravelState::going;
    } else if (state != TravelState::going) {
        state = TravelState::there;
    } else if (gap_to(context, *target) <= context(selector.within) + context.self.body.radius) {
        state = TravelState::there;
        journey.arrival.edit() = {target->body.position, gap_to(context, *target)};
    }
    return outcome;
}

}  // namespace

Outcome perform(Context& context, const SpeciesData& species, const ActionBinding& binding) {
    if (!binding.travels) return context.run(*binding.strategy);
    const TargetSelector& selector = species.selector_of(binding);
    if (binding.finds_own_way) return perform_own_way(context, selector, binding);

    const auto target = context.action_target();
    if (target) {
        if (const auto going = get_to(context, *target, selector, context[binding.arrived])) return *going;
    }
    context[binding.arrived] = TravelState::there;
    if (!binding.strategy)
        return {binding.duration ? running : done, target ? keep_up(context, *target, selector) : std::nullopt};
    const Outcome outcome = context.run(*binding.strategy);
    if (auto& arrival = context.self.journey.arrival; *arrival && outcome.linear) arrival.edit()->roamed = true;
    return outcome;
}

}  // namespace ploy::body
