#pragma once

#include <span>
#include <vector>

#include "ploy/body/actor.hpp"
#include "ploy/steering/path_finder.hpp"

namespace ploy::body {

/// Frees agents who hold each other up. One that is stalled goes round those who will not move. Of two who are in each
/// other's way, the lower in rank leaves the other's path, and takes along whoever is behind it. All agents have one
/// order, so the first in any jam moves on.
class Traffic {
public:
    /// What one tick lends it.
    struct Tick {
        /// By their handles' indices.
        std::span<Actor* const> actors;
        const Surroundings& world;
        const steering::ObstacleTree& obstacles;
        float dt;
        /// Among the actors.
        float largest_radius;

        [[nodiscard]] Actor* find(Handle handle) const;
        [[nodiscard]] Context context(Actor& actor) const { return {actor, world, dt, &obstacles}; }
    };

    /// Takes note of an agent if it is stalled or giving way.
    void consider(Actor& actor) {
        const Journey& journey = actor.physique().journey;
        const bool yields = journey.right_of_way.yields_to.valid();
        if (yields) yielding_.push_back(&actor);
        if (journey.headway.stalled > 0 && (yields || journey.headway.attempt)) stalled_.push_back(&actor);
    }
    /// Deals with those noted since the last call.
    void direct(const Tick& tick);

private:
    void clear_the_way(const Tick& tick, Actor& actor);
    void add_blockers(const Tick& tick, Physique& self, const Presence& first);

    std::vector<Actor*> yielding_;
    std::vector<Actor*> stalled_;
    std::vector<const Presence*> ahead_;
};

}  // namespace ploy::body
