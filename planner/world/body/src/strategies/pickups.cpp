#include "aim.hpp"
#include "catalogue.hpp"
#include "effects.hpp"
#include "movement/travel.hpp"

// Strategies that give the agent something: a timed effect, or a thing from the world.
namespace ploy::body {
namespace {

Library::Run load_boost(const Parameters& p) {
    p.works_in_place();
    p.acts_side_by_side();
    return [source = load_effect(p)](Context& c) -> Outcome {
        const Effect effect = source(c);
        if (!c.commit()) return {failed};
        c.affect(effect);
        return {done};
    };
}

Library::Run load_pick_up(const Parameters& p) {
    p.acts_side_by_side();
    if (!p.has("target") && !p.has_action_target()) p.refuse({}, "`pick_up` needs a `target`, here or on its action");
    p.uses_journey(JourneyUse::to_an_end);
    const Aim aim = Aim::destination(p);
    return [aim, within = aim.within(p), source = load_effect(p)](Context& c) -> Outcome {
        const auto thing = aim(c);
        if (!thing) return {failed};
        Outcome outcome = travel(c, *thing, {c(within)});
        if (outcome.progress == failed) aim.give_up_on(c, *thing);
        if (outcome.progress != done) return outcome;
        const Effect effect = source(c);
        if (thing->handle.valid() ? !c.take(thing->handle) : !c.commit()) return {failed};
        if (effect.seconds > 0) c.affect(effect);
        return outcome;
    };
}

}  // namespace

void add_pickups(Library& library) {
    library.add_strategy({"boost",
                          "Puts a timed effect on the agent itself, and finishes at once.",
                          {effect_param("Such as a dash or a shield.").required()}},
                         load_boost);
    library.add_strategy({"pick_up",
                          "Goes to a pickup and takes it out of the world. It fails if another gets there first.",
                          {Param::component("target", "What to take. By default, the action's target.", Role::target),
                           length_param("within", "How far from touching it can reach.", 0.1),
                           effect_param("A timed effect on the agent that takes it.")}},
                         load_pick_up);
}

}  // namespace ploy::body
