#include "aim.hpp"
#include "catalogue.hpp"
#include "movement/travel.hpp"
#include "weave.hpp"

namespace ploy::body {
namespace {

/// Roams in 2D, so that the waypoints stay on the plane.
steering::Steering<3> roam_on_plane(const steering::Mover<3>& mover, const steering::Ring<3>& ring,
                                    steering::RoamState<3>& state, steering::Random& random, float speed) {
    const steering::Body<2> disc = disc_of(mover.body);
    steering::RoamState<2> flat{state.waypoint, state.patience};
    const auto push =
        steering::roam<2>({disc, mover.limits, mover.dt}, {ring.centre, ring.inner, ring.outer}, flat, random, speed);
    state = {Vec(flat.waypoint, 0), flat.patience};
    mover.notes.circle("inner", ring.centre, ring.inner);
    mover.notes.circle("outer", ring.centre, ring.outer);
    mover.notes.point("waypoint", state.waypoint);
    return {.linear = Vec(push.linear, 0)};
}

Library::Run load_roam(const Parameters& p) {
    const Quantity inner = p.quantity("inner");
    const Quantity outer = p.quantity("outer");
    if (p.has("inner") && !inner.expression && !outer.expression && inner.constant > outer.constant) {
        p.refuse("inner", "the ring's `inner` radius is larger than its `outer`; swap them, or raise `outer`");
    }
    p.uses_journey(JourneyUse::endless);
    return [inner, outer, hollow = p.has("inner"), speed = p.quantity("speed", unbounded), weave = Weave(p),
            centre = p.has("position") ? std::optional(p.point("position")) : std::nullopt,
            state = p.cell<steering::RoamState<3>>()](Context& c) -> Outcome {
        const steering::Ring<3> ring{c.flat(centre.value_or(c.self.home)), hollow ? c(inner) : c(outer) / 2, c(outer)};
        const auto roam = c.planar() ? roam_on_plane : steering::roam<3>;
        const auto push = weave(c, c.mover(), [&](const steering::Mover<3>& steady) {
            return roam(steady, ring, c[state], c.self.random, c(speed));
        });
        return {running, keep_station(c, c[state].waypoint, push, c(speed))};
    };
}

}  // namespace

void add_roaming(Library& library) {
    Description roam("roam", "Travels between random points of a ring, or in 3D of a shell.",
                     {Param::point("position", "The centre. By default, where the agent began.").in("units"),
                      length_param("inner", "The ring's inner radius. By default, half of `outer`."),
                      length_param("outer", "The ring's outer radius.", 8), speed_param()});
    library.add_strategy(Weave::describe(roam), load_roam);
}

}  // namespace ploy::body
