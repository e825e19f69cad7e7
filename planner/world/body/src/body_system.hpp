#pragma once

#include <span>
#include <vector>

#include "movement/path_queue.hpp"
#include "movement/traffic.hpp"
#include "ploy/body/stage.hpp"
#include "species_data.hpp"

namespace ploy::body {

/// The work of a Stage, and the Host through which its agents reach their bodies.
///
/// The Scheduler calls a Host on one thread. So all that only reads the world (senses, the search for targets, and
/// the running strategy unless it acts) is done beforehand on many, and the Host hands over the answers.
class BodySystem final : public Host {
public:
    Scheduler scheduler;
    PathQueue paths;

    /// Scratch memory for the calls that are given actors by value.
    std::vector<Actor*> addresses;

    Result<> step(std::span<Actor* const> actors, const Surroundings& world, float dt);
    static void place(Actor& actor, const Surroundings& world, float dt);
    /// All of them or none.
    Result<> rebuild(std::span<Actor* const> actors, std::span<const Species> species, const Surroundings& world);
    /// Makes the step report that a value from the game was ignored. `why` is a literal.
    static void note_fault(const Context& context, std::string_view why) { context.actor_->fault_ = why; }

    [[nodiscard]] Point position(const Agent& agent) override;
    [[nodiscard]] Target resolve(const Agent& agent, const TargetRequest& request) override;
    void start(ActionContext& action) override;
    [[nodiscard]] Progress run(ActionContext& action) override;
    void stop(ActionContext& action, Ending ending) override;

private:
    /// One Batch with its agents in this tick.
    struct ActiveBatch {
        /// Keeps `source` alive.
        Species species;
        const Batch* source;
        Batch batch;
        std::vector<Actor*> actors;
    };

    /// Lets `actor_of` find the actor, or else says why not.
    [[nodiscard]] std::string_view index_actor(Actor& actor);
    void clear_index();
    /// Adds the actor to this step, unless it has a fault.
    void admit(Actor& actor, Diagnostics& faults);
    static void report_fault(Actor& actor, std::string_view what, std::string_view why, Diagnostics& faults);
    static void forget_last_step(Actor& actor);
    void stop_running(Actor& actor) const;
    void rebuild(Actor& actor, const Species& species);
    void add_to_batches(Actor& actor);
    /// Settles who gives way, and answers those who have asked for routes.
    void find_ways();
    void run_batches(Batch::Phase phase);
    void for_each_actor(void (BodySystem::*work)(Actor&) const);
    [[nodiscard]] Actor& actor_of(const Agent& agent) const { return *by_index_[to_handle(agent.thing()).index]; }
    [[nodiscard]] Context context_of(Actor& actor) const { return {actor, *world_, dt_, &paths.obstacles()}; }

    // The phases of a tick, each for one actor.
    void wake(Actor& actor) const;
    void think(Actor& actor) const;
    void steer(Actor& actor) const;
    void move(Actor& actor) const;
    void settle(Actor& actor) const;

    std::vector<Actor*> actors_;
    const Surroundings* world_ = nullptr;
    float dt_ = 0;
    std::vector<Actor*> by_index_;
    std::vector<std::uint32_t> indexed_;
    std::vector<Agent*> minds_;
    std::vector<ActiveBatch> active_batches_;
    std::vector<Handle> taken_;
    Traffic traffic_;
};

[[nodiscard]] Result<> check_step(const Surroundings& world, float dt);
[[nodiscard]] Result<> check_obstacles(const Surroundings& world);

}  // namespace ploy::body
