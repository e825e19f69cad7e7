#pragma once

#include <span>
#include <vector>

#include "movement/travel.hpp"
#include "ploy/body/actor.hpp"
#include "ploy/steering/path_finder.hpp"
#include "roster.hpp"

namespace ploy::body {

/// Frees agents who hold each other up. One that is stalled goes round those who will not move. Of two who are in each
/// other's way, the lower in rank leaves the other's path, and takes along whoever is behind it. All agents have one
/// order, so the first in any jam moves on.
class Traffic {
public:
    /// What one tick lends it.
    struct Tick {
        const Roster& actors;
        const Surroundings& world;
        const steering::ObstacleTree& obstacles;
        float dt;
        /// Among the actors.
        float largest_radius;

        [[nodiscard]] Actor* find(Handle handle) const;
        [[nodiscard]] Context context(Actor& actor) const { return {actor, world, dt, &obstacles}; }
    };

    /// Whether it is stalled or giving way.
    [[nodiscard]] static bool concerns(const Physique& self) {
        return is_yielding(self.journey) || is_stalled(self.journey);
    }
    /// Takes note of an agent that it concerns.
    void consider(Actor& actor) {
        if (is_yielding(actor.physique().journey)) yielding_.push_back(&actor);
        if (is_stalled(actor.physique().journey)) stalled_.push_back(&actor);
    }
    /// Deals with those noted since the last call.
    void direct(const Tick& tick);

private:
    [[nodiscard]] static bool is_yielding(const Journey& journey) {
        return journey.detour.made() && journey.detour->right_of_way.yields_to.valid();
    }
    [[nodiscard]] static bool is_stalled(const Journey& journey) {
        return journey.headway.stalled >= stall_grace && (journey.headway.attempt || is_yielding(journey));
    }
    void clear_the_way(const Tick& tick, Actor& actor);
    void add_blockers(const Tick& tick, Physique& self, const Presence& first);

    std::vector<Actor*> yielding_;
    std::vector<Actor*> stalled_;
    std::vector<const Presence*> ahead_;
};

}  // namespace ploy::body
