#pragma once

#include <span>
#include <vector>

#include "ploy/body/stage.hpp"
#include "species_data.hpp"

namespace ploy::body {

/// The work of a Stage, and the Host through which its agents reach their bodies.
///
/// The Scheduler calls a Host on one thread. So all that only reads the world (senses, the search for targets, and
/// the running strategy unless it acts) is done beforehand on many, and the Host hands over the answers.
class Director final : public Host {
public:
    Scheduler scheduler;

    Result<> step(std::span<Actor* const> actors, const Surroundings& world, float dt);
    static void place(Actor& actor, const Surroundings& world, float dt);
    void rebuild(Actor& actor, const Species& species, const Surroundings& world);

    [[nodiscard]] Point position(const Agent& agent) override;
    [[nodiscard]] Target resolve(const Agent& agent, const TargetRequest& request) override;
    void start(ActionContext& action) override;
    [[nodiscard]] Progress run(ActionContext& action) override;
    void stop(ActionContext& action, Ending ending) override;

private:
    /// One Batch with its agents in this tick.
    struct Gathering {
        /// Keeps `source` alive.
        Species species;
        const Batch* source;
        Batch batch;
        std::vector<Actor*> actors;
    };

    void enrol(Actor& actor);
    void gather(Actor& actor);
    void run_batches(Batch::Moment moment);
    void for_each_actor(void (Director::*work)(Actor&) const);
    [[nodiscard]] Actor& actor_of(const Agent& agent) const { return *by_index_[to_handle(agent.thing()).index]; }
    [[nodiscard]] Context context_of(Actor& actor) const { return {actor, *world_, dt_}; }

    // The phases of a tick, each for one actor.
    void wake(Actor& actor) const;
    void think(Actor& actor) const;
    void steer(Actor& actor) const;
    void move(Actor& actor) const;
    void settle(Actor& actor) const;

    std::span<Actor* const> actors_;
    const Surroundings* world_ = nullptr;
    float dt_ = 0;
    std::vector<Actor*> by_index_;
    std::vector<Agent*> minds_;
    std::vector<Gathering> gatherings_;
    std::vector<Handle> taken_;
};

/// Runs a routine for one tick: the way to its target, then its strategy or its wait.
[[nodiscard]] Outcome perform(Context& context, const SpeciesData& species, const Routine& routine);
/// Keeps `Physique::foe` up to date.
void watch_enemies(Context& context);

}  // namespace ploy::body
