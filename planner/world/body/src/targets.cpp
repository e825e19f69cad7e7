#include "aim.hpp"
#include "body_system.hpp"
#include "catalogue.hpp"
#include "presence_filter.hpp"

namespace ploy::body {
namespace {

using Free = FunctionRef<bool(Handle)>;

/// Another enemy must be nearer than this share of the present one's distance to take its place.
constexpr float loyalty = 0.7F;
/// With an enemy in sight, an agent looks for a nearer one after one to two times this many seconds.
constexpr float review_interval = 0.15F;

std::optional<Sighting> sighting_of(const Presence* other) {
    return other ? std::optional(Sighting::of(*other)) : std::nullopt;
}

const Presence* nearest_seen_enemy(const Context& c, float range, Free free) {
    return c.world.nearest_enemy(c.self.body.position, range, c.self.team,
                                 [&](const Presence& other) { return free(other.handle) && c.perceives(other); });
}

Finder load_enemy(const Parameters& p) {
    p.watches_enemies();
    return {.find =
                [](Context& c, Free free) {
                    if (!c.self.foe || free(c.self.foe->handle)) return c.self.foe;
                    return sighting_of(nearest_seen_enemy(c, c.self.stat(Stat::sight_range), free));
                },
            .follow =
                [](Context& c, Handle chosen) {
                    if (c.self.foe && c.self.foe->handle == chosen) return c.self.foe;
                    const Presence* other = c.find(chosen);
                    return sighting_of(other && c.perceives(*other) ? other : nullptr);
                }};
}

Finder load_nearest(const Parameters& p) {
    return {.find = [filter = PresenceFilter(p)](Context& c, Free free) {
        const auto accept = [&](const Presence& other) { return filter.passes(c, other) && free(other.handle); };
        return sighting_of(c.world.nearest(c.self.body.position, filter.range(c), filter.tag(), accept));
    }};
}

Finder load_point(const Parameters& p) {
    return {.find = [at = p.point("position")](Context& c, Free) { return Sighting::at(c.flat(at)); }};
}

Finder load_home(const Parameters& /*p*/) {
    return {.find = [](Context& c, Free) { return Sighting::at(c.self.home); }};
}

Finder load_attacker(const Parameters& /*p*/) {
    return {.find = [](Context& c, Free free) {
        const bool recent = c.self.since_hit <= c.self.stat(Stat::memory) && free(c.self.attacker);
        return sighting_of(recent ? c.find(c.self.attacker) : nullptr);
    }};
}

}  // namespace

void add_target(Library& library, Description description, std::function<Finder(const Parameters&)> load) {
    const Param within =
        Param::quantity("within",
                        "Only on an action's own `target`. It has got there this near: from a place, or from touching "
                        "an agent or a thing.")
            .in("units")
            .otherwise(0.1)
            .from(0);
    library.add_target(description.with({within, as_near_as_possible_param()}),
                       [load = std::move(load)](const Parameters& p) {
                           Finder finder = load(p);
                           finder.within = p.quantity("within");
                           finder.as_near_as_possible = p.flag("as_near_as_possible");
                           return finder;
                       });
}

void watch_enemies(Context& context) {
    Physique& self = context.self;
    const Presence* known = self.foe ? context.find(self.foe->handle) : nullptr;
    if (!known) self.foe.reset();
    if (known && !context.perceives(*known)) known = nullptr;
    self.foe_review -= context.dt;
    const Presence* nearer = nullptr;
    if (!known || self.foe_review <= 0) {
        const float range = known ? loyalty * steering::distance(self.body.position, known->body.position)
                                  : self.stat(Stat::sight_range);
        nearer = nearest_seen_enemy(context, range, [](Handle) { return true; });
        // Uneven, so that an army does not all look on one tick.
        self.foe_review = review_interval * (1 + static_cast<float>(self.handle.index % 16) / 16);
    }
    if (nearer || known) {
        self.foe = Sighting::of(nearer ? *nearer : *known);
        self.foe_unseen = 0;
    } else if (self.foe) {
        self.foe->seen = false;
        self.foe->body.velocity = Vec(0.0F);
        self.foe_unseen += context.dt;
        if (self.foe_unseen > self.stat(Stat::memory)) self.foe.reset();
    }
}

void add_targets(Library& library) {
    add_target(library, {"point", "A fixed place.", {Param::point("position", "Where.").in("units").required()}},
               load_point);
    Description nearest("nearest", "The nearest thing or other agent that fits, and that no other has claimed.");
    add_target(library, PresenceFilter::describe(nearest), load_nearest);
    add_target(library,
               {"enemy",
                "The agent of another team that it has in mind: the nearest that it sees, kept until another "
                "is much nearer. Out of sight, it is where it was last seen, for `memory` seconds."},
               load_enemy);
    add_target(library, {"attacker", "Whoever last hit the agent, for `memory` seconds."}, load_attacker);
    add_target(library, {"home", "Where the agent began."}, load_home);
    add_target(library,
               {"game",
                "A place that the game sets with `Agent::set_target`. Until it does, the action needs no travel.",
                {Param::text("name", "Tells two such targets apart.")}},
               [](const Parameters&) { return Finder{}; });
}

}  // namespace ploy::body
