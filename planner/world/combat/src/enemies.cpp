#include <algorithm>
#include <tuple>

#include "aim.hpp"
#include "catalogue.hpp"
#include "combat.hpp"
#include "perception/recall.hpp"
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

bool goes_by_memory(const Context& c) { return c.mind.domain().agent().perception.has_value(); }

bool is_noticed_enemy(const Context& c, const Memory& memory) {
    return memory.noticed && memory.subject.side == Side::enemy && c.find(to_handle(memory.subject.thing));
}

/// The nearest in sight, or else the one that it has known of most lately.
std::optional<Sighting> remembered_enemy(const Context& c, IsFree free) {
    std::optional<Sighting> best;
    std::tuple<bool, double, float> best_rank;
    for (const Memory& memory : memories_of(c.mind)) {
        if (!is_noticed_enemy(c, memory)) continue;
        const Sighting one = recall(c, memory);
        const float share = c.self.enemy && c.self.enemy->handle == one.handle ? switch_share : 1;
        const std::tuple rank(!one.seen, memory.age,
                              share * steering::distance(c.self.body.position, one.body.position));
        if ((best && rank >= best_rank) || !free(one.handle)) continue;
        best = one;
        best_rank = rank;
    }
    return best;
}

void watch_enemies(Context& context) {
    Physique& self = context.self;
    if (goes_by_memory(context)) {
        self.enemy = remembered_enemy(context, all_free);
        return;
    }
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
                    if (goes_by_memory(c)) return remembered_enemy(c, free);
                    return sighting_of(nearest_seen_enemy(c, c.self.stat(Stat::sight_range), free));
                },
            .follow =
                [](Context& c, Handle chosen) {
                    if (c.self.enemy && c.self.enemy->handle == chosen) return c.self.enemy;
                    if (const Memory* memory = memory_of(c.mind, to_thing(chosen)); goes_by_memory(c))
                        return memory && is_noticed_enemy(c, *memory) ? std::optional(recall(c, *memory))
                                                                      : std::nullopt;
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
                "is much nearer. Out of sight, it is where it was last seen, for `memory` seconds. With `perception`, "
                "it is one that it has noticed, until it forgets it."},
               load_enemy);
    add_target(library, {"attacker", "Whoever last hit the agent, for `memory` seconds."}, load_attacker);
    add_measure(library, {"since_hit", "The time since the agent was last hit. If never, a million."}, "s",
                load_since_hit);
}

}  // namespace ploy::body
