#include "aim.hpp"
#include "catalogue.hpp"
#include "presence_filter.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

TargetSelector load_nearest(const Parameters& p) {
    return {.find = [filter = PresenceFilter(p)](Context& c, IsFree free) {
        const auto accept = [&](const Presence& other) { return filter.passes(c, other) && free(other.handle); };
        return sighting_of(c.world.nearest(c.self.body.position, filter.range(c), filter.tag(), accept));
    }};
}

TargetSelector load_point(const Parameters& p) {
    return {.find = [at = p.point("position")](Context& c, IsFree) { return Sighting::at(c.flat(at)); }};
}

TargetSelector load_home(const Parameters& /*p*/) {
    return {.find = [](Context& c, IsFree) { return Sighting::at(c.self.home); }};
}

}  // namespace

void add_target(Library& library, Description description, std::function<TargetSelector(const Parameters&)> load) {
    const Param within =
        length_param("within",
                     "Only on an action's own `target`. It has got there this near: from a place, or from touching "
                     "an agent or a thing.",
                     0.1);
    library.add_target(description.with({within, as_near_as_possible_param()}),
                       [load = std::move(load)](const Parameters& p) {
                           TargetSelector selector = load(p);
                           selector.within = p.quantity("within");
                           selector.as_near_as_possible = p.flag("as_near_as_possible");
                           return selector;
                       });
}

void add_targets(Library& library) {
    add_target(library, {"point", "A fixed place.", {Param::point("position", "Where.").in("units").required()}},
               load_point);
    Description nearest("nearest", "The nearest thing or other agent that fits, and that no other has claimed.");
    add_target(library, PresenceFilter::describe(nearest), load_nearest);
    add_target(library, {"home", "Where the agent began."}, load_home);
    add_target(library,
               {"game",
                "A place that the game sets with `Agent::set_target`. Until it does, the action needs no travel.",
                {Param::text("name", "Tells two such targets apart.")}},
               [](const Parameters&) { return TargetSelector{}; });
}

}  // namespace ploy::body
