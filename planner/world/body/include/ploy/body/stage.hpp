#pragma once

#include <memory>
#include <span>

#include "ploy/agent/memory.hpp"
#include "ploy/agent/scheduler.hpp"
#include "ploy/body/actor.hpp"
#include "ploy/body/level_of_detail.hpp"

namespace ploy::body {

class BodySystem;
class SpeciesCache;

/// Steps many actors together: each senses, decides, acts, steers and then moves. Results are the same on any number of
/// threads. It holds only scratch memory, so a snapshot needs only the actors.
class Stage {
public:
    Stage();
    /// Copies the options.
    Stage(const Stage& other);
    Stage& operator=(const Stage& other);
    ~Stage();

    /// The search budget. Its `parallel_for` also runs all else that is not the game's own `Strategy` or a shared
    /// change.
    [[nodiscard]] SchedulerOptions& options();
    /// The budget of one tick for finding paths, for all actors together.
    [[nodiscard]] steering::Work& path_work_per_tick();
    /// Without bands, as at first, it leaves each mind's `think_interval` as it is. A step refuses one that is faulty.
    [[nodiscard]] LevelOfDetail& level_of_detail();

    /// Afterwards each Physique holds the attacks made and the thing taken, for the caller's world to resolve.
    ///
    /// Refuses a `dt` that is not finite and positive, and an obstacle that is not finite. An actor with a bad
    /// position, velocity or handle is left out, and such a presence in the world is ignored: either is an error, but
    /// the step is taken for all the others.
    ///
    /// The actors plan among `things`, and their actions change them. A thing whose handle is `to_thing` of a
    /// Presence's is that Presence. An actor that `is` a thing is added to them, and removed once it is destroyed.
    Result<> step(std::span<Actor> actors, const Surroundings& world, float dt, Things* things = nullptr);
    /// Null entries are skipped.
    Result<> step(std::span<Actor* const> actors, const Surroundings& world, float dt, Things* things = nullptr);
    /// The positions, in the last step's list and in order, of the actors whose Physique has anything for the world to
    /// see to: an attack, a thing taken, a phase or a timed effect begun, an Aftermath, or its own destruction. An
    /// effect counts until the world sets its `begun` to 0.
    [[nodiscard]] std::span<const std::size_t> eventful() const;
    /// Between steps, as `ploy::make_noises`, with the world's obstacles as the walls.
    Result<> make_noises(std::span<Actor> actors, const Surroundings& world, std::span<const Noise> noises);
    Result<> make_noises(std::span<Actor* const> actors, const Surroundings& world, std::span<const Noise> noises);
    /// Lays out a new or teleported actor's chains now, so that it can be drawn before its next step does so.
    static void place(Actor& actor, const Surroundings& world, float dt);
    /// Moves an actor to another build, as `Agent::adopt` does. Call it between steps.
    Result<> rebuild(Actor& actor, const Species& species, const Surroundings& world);
    /// Moves actors to a changed file, as `ploy::reload` moves agents: all of them, or with an error none. Each keeps
    /// its place and motion, and its chains too unless its `body` has changed.
    Result<> reload(std::span<Actor> actors, SpeciesCache& species, const Surroundings& world);
    Result<> reload(std::span<Actor* const> actors, SpeciesCache& species, const Surroundings& world);

private:
    std::unique_ptr<BodySystem> system_;
};

/// The noise that its `footsteps` will make as its next step begins, if any.
[[nodiscard]] std::optional<Noise> footsteps_of(const Actor& actor);

}  // namespace ploy::body
