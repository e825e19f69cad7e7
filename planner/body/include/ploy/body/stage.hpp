#pragma once

#include <memory>
#include <span>

#include "ploy/agent/scheduler.hpp"
#include "ploy/body/actor.hpp"

namespace ploy::body {

class Director;

/// Steps many actors together: all sense, all decide, then all move. Results are the same on any number of threads.
/// It holds only scratch memory, so a snapshot needs only the actors.
class Stage {
public:
    Stage();
    /// Copies the options.
    Stage(const Stage& other);
    Stage& operator=(const Stage& other);
    ~Stage();

    /// The search budget. Its `parallel_for` also runs the senses, the steering and the movement.
    [[nodiscard]] SchedulerOptions& options();

    /// Afterwards each Physique holds the attacks made and the thing taken, for the caller's world to resolve.
    /// Refuses a `dt` that is not finite and positive.
    Result<> step(std::span<Actor* const> actors, const Surroundings& world, float dt);
    /// Lays out a new or teleported actor's chains now, so that it can be drawn before its next step does so.
    static void place(Actor& actor, const Surroundings& world, float dt);
    /// Moves an actor to another build, as `Agent::adopt` does. Call it between steps.
    void rebuild(Actor& actor, const Species& species, const Surroundings& world);

private:
    std::unique_ptr<Director> director_;
};

}  // namespace ploy::body
