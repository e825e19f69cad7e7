#pragma once

#include <functional>
#include <optional>
#include <span>

#include "ploy/agent/scheduler.hpp"
#include "ploy/body/context.hpp"

// What loading makes of each role of component. All are shared by many agents and called on any thread.
namespace ploy::body {

using Hook = std::function<void(Context&)>;

/// Gives a fact's value: 0 or 1 for a bool, a position for an enum.
using Sense = std::function<double(Context&)>;

/// Whether a thing or an agent may be chosen: no other agent has claimed it.
using IsFree = FunctionRef<bool(Handle)>;

/// Says what a target stands for.
struct TargetSelector {
    /// Chooses among those that are `free`. Empty for a target that the game sets.
    std::function<std::optional<Sighting>(Context&, IsFree free)> find;
    /// Where one that it chose is now. Left empty, the Surroundings say.
    std::function<std::optional<Sighting>(Context&, Handle)> follow;
    /// How near counts as there.
    Quantity within;
    /// Where the agent cannot get so near, as near as it can get counts as there.
    bool as_near_as_possible = false;
};

/// What a strategy or a sense is about when neither it nor its action names a target. With combat, that is the enemy.
struct DefaultTarget {
    /// Called before the senses, for the agents that have a use for it.
    void (*update)(Context&) = nullptr;
    std::optional<Sighting> (*find)(const Context&) = nullptr;
};

/// A component of an agent's `body`, at work on every tick whatever the agent does. Any hook may be empty.
struct Trait {
    /// Before the agent's first tick, and its first after a teleport.
    Hook place;
    /// Before the senses.
    Hook sense;
    /// After the strategy. It may change `Physique::steering`.
    Hook steer;
    /// After the body has moved, even once it is destroyed. It may append to `Physique::joints`.
    Hook follow;
};

/// The living agents that share a Batch, in the Stage's order.
struct ActorGroup {
    std::span<Actor* const> actors;
    const Surroundings& world;
    /// The world's obstacles, indexed.
    const steering::ObstacleTree& obstacles;
    float dt;
    /// May be empty.
    const ParallelFor& parallel_for;

    [[nodiscard]] Context context(std::size_t index) const { return {*actors[index], world, dt, &obstacles}; }
};

/// Work that is faster for many agents at once, such as flocking.
struct Batch {
    enum class Phase {
        /// Leave results in cells, for a strategy to read in the same tick.
        before_thinking,
        /// Change `Physique::steering`.
        before_moving,
        /// Correct where bodies have got to.
        after_moving,
    };
    Phase phase = Phase::before_thinking;
    /// Batches with one key run as one, across species, with the first's `run`. Without, it has one species.
    Tag key;
    /// Each Stage calls a copy of its own, so a `mutable` lambda can keep scratch memory. It must keep no results.
    std::function<void(const ActorGroup&)> run;
};

}  // namespace ploy::body
