#include <algorithm>

#include "aim.hpp"
#include "catalogue.hpp"
#include "combat.hpp"
#include "values.hpp"

// The enemy that an agent has in mind, and whoever last hit it.
namespace ploy::body {
namespace {

/// Another enemy must be nearer than this share of the present one's distance to take its place.
constexpr float switch_share = 0.7F;
/// With an enemy in sight, an agent looks for a nearer one after one to two times this many seconds.
constexpr float review_interval = 0.15F;

const Presence* nearest_seen_enemy(const Context& c, float range, IsFree free) {
    return c.world.nearest_enemy(c.self.body.position, range, c.self.team,
                                 [&](const Presence& other) { return free(other.handle) && c.perceives(other); });
}

void watch_enemies(Context& context) {
    Physique& self = context.self;
    const Presence* known = self.enemy ? context.find(self.enemy->handle) : nullptr;
    if (!known) self.enemy.reset();
    if (known && !context.perceives(*known)) known = nullptr;
    self.enemy_review -= context.dt;
    const Presence* nearer = nullptr;
    if (!known || self.enemy_review <= 0) {
        const float range = known ? switch_share * steering::distance(self.body.position, known->body.position)
                                  : self.stat(Stat::sight_range);
        nearer = nearest_seen_enemy(context, range, all_free);
        // Uneven, so that an army does not all look on one tick.
        self.enemy_review = review_interval * (1 + static_cast<float>(self.handle.index % 16) / 16);
    }
    if (nearer || known) {
        self.enemy = Sighting::of(nearer ? *nearer : *known);
        self.enemy_unseen = 0;
    } else if (self.enemy) {
        self.enemy->seen = false;
        self.enemy->body.velocity = Vec(0.0F);
        self.enemy_unseen += context.dt;
        if (self.enemy_unseen > self.stat(Stat::memory)) self.enemy.reset();
    }
}

TargetSelector load_enemy(const Parameters& p) {
    p.use_default_target();
    return {.find =
                [](Context& c, IsFree free) {
                    if (!c.self.enemy || free(c.self.enemy->handle)) return c.self.enemy;
                    return sighting_of(nearest_seen_enemy(c, c.self.stat(Stat::sight_range), free));
                },
            .follow =
                [](Context& c, Handle chosen) {
                    if (c.self.enemy && c.self.enemy->handle == chosen) return c.self.enemy;
                    const Presence* other = c.find(chosen);
                    return sighting_of(other && c.perceives(*other) ? other : nullptr);
                }};
}

TargetSelector load_attacker(const Parameters& /*p*/) {
    return {.find = [](Context& c, IsFree free) {
        const bool recent = c.self.since_hit <= c.self.stat(Stat::memory) && free(c.self.attacker);
        return sighting_of(recent ? c.find(c.self.attacker) : nullptr);
    }};
}

Measure load_since_hit(const Parameters& /*p*/) {
    return [](Context& c) { return std::min(c.self.since_hit, endless_reading); };
}

}  // namespace

void add_enemies(Library& library) {
    library.set_default_target({watch_enemies, [](const Context& c) { return c.self.enemy; }});
    add_target(library,
               {"enemy",
                "The agent of another team that it has in mind: the nearest that it sees, kept until another "
                "is much nearer. Out of sight, it is where it was last seen, for `memory` seconds."},
               load_enemy);
    add_target(library, {"attacker", "Whoever last hit the agent, for `memory` seconds."}, load_attacker);
    add_measure(library, {"since_hit", "The time since the agent was last hit. If never, a million."}, "s",
                load_since_hit);
}

}  // namespace ploy::body
