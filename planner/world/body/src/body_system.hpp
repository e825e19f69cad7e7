#pragma once

#include <algorithm>
#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "movement/path_queue.hpp"
#include "movement/traffic.hpp"
#include "ploy/agent/detail/perception.hpp"
#include "ploy/body/stage.hpp"
#include "species_data.hpp"

namespace ploy::body {

/// The work of a Stage. A step goes one way, each phase over all actors: sense, decide, act, steer, move. While the
/// minds decide, it only tells them where they and their targets are.
class BodySystem final : public TargetSource {
public:
    Scheduler scheduler;
    PathQueue paths;

    /// Scratch memory for the calls that are given actors by value.
    std::vector<Actor*> addresses;

    Result<> step(std::span<Actor* const> actors, const Surroundings& world, float dt, Things* things);
    /// All of them or none.
    Result<> rebuild(std::span<Actor* const> actors, std::span<const Species> species, const Surroundings& world);
    Result<> make_noises(std::span<Actor* const> actors, const Surroundings& world, std::span<const Noise> noises);

    [[nodiscard]] Point position(const Agent& agent) override;
    [[nodiscard]] Target resolve(const Agent& agent, const TargetRequest& request) override;
    [[nodiscard]] Things* things() override { return things_; }
    [[nodiscard]] const Distances* distances(const Agent& agent) override;
    [[nodiscard]] double walls_between(const Point& noise, const Point& listener) override;
    void identify(const Agent& agent, Subject& subject) override;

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
    void rebuild(Actor& actor, const Species& species) const;
    void list_listeners(std::span<Actor* const> actors);
    void sound_footsteps();
    void fill_batches();
    void run_batches(Batch::Phase phase);
    /// Calls `work` with each position in `actors_`, on any threads.
    template <class Work>
    void for_each_index(const Work& work) {
        // Enough for one job to be worth handing to another thread.
        constexpr std::size_t actors_per_job = 64;
        const auto job = [&](std::size_t number) {
            const std::size_t end = std::min(actors_.size(), (number + 1) * actors_per_job);
            for (std::size_t index = number * actors_per_job; index < end; ++index) work(index);
        };
        const std::size_t jobs = (actors_.size() + actors_per_job - 1) / actors_per_job;
        const ParallelFor& parallel_for = scheduler.options().parallel_for;
        if (parallel_for && jobs > 1) return parallel_for(jobs, std::cref(job));
        for (std::size_t number = 0; number < jobs; ++number) job(number);
    }
    /// An agent keeps up the thing that it is for as long as it has a handle, so a wreck's is taken away.
    void remove_wrecks_from_things();
    [[nodiscard]] static bool is_wreck(const Agent& agent) { return agent.thing() == Thing::none; }
    [[nodiscard]] Actor& actor_of(const Agent& agent) const { return *by_index_[to_handle(agent.thing()).index]; }
    [[nodiscard]] Context context_of(Actor& actor) const { return {actor, *world_, dt_, &paths.obstacles()}; }
    void call_hooks(Actor& actor, Hook Trait::* hook) const {
        for (const Trait& trait : actor.species().data().traits) {
            if (!(trait.*hook)) continue;
            Context context = context_of(actor);
            (trait.*hook)(context);
        }
    }

    /// Runs each body's strategy, hands the results to the minds, settles who gives way, and finds routes.
    Result<> act();
    /// Stops and starts the body's strategy to match the mind's run. Gives what the body now runs, if anything.
    const ActionBinding* follow_run(Actor& actor) const;
    void run_strategy(std::size_t index, const ActionBinding& binding);
    /// The run that has the legs, which may be `idle`, or else the last that had.
    [[nodiscard]] static RunStatus moving_run(const Actor& actor) {
        return actor.species().data().has_channels ? find_moving_run(actor) : actor.mind().run();
    }
    [[nodiscard]] static RunStatus find_moving_run(const Actor& actor);
    /// For an actor with channels, once the strategy that has its legs has run. Each report goes to its own run.
    void run_gestures(std::size_t index);
    /// Stops each of those whose run has ended, or for which `goes_on` is false.
    void stop_gestures(Actor& actor, FunctionRef<bool(const StageState::Gesture&)> goes_on) const;
    void stop_ended_gestures(Actor& actor) const;
    /// True if the body's strategy was for a run that has ended.
    bool stop_if_ended(Actor& actor, const RunStatus& run) const {
        const StageState& state = actor.stage_state();
        if (!state.binding) return false;
        const bool goes_on = run.live && !run.bound && run.serial == state.run &&
                             *state.binding == actor.species().data().binding_index(run.action);
        if (!goes_on) stop_strategy(actor, run.ending == Ending::cancelled);
        return !goes_on;
    }
    void stop_strategy(Actor& actor, bool remember_stall) const;
    /// Those that its strategies have given in this tick.
    void apply_heals(Actor& healer) const;

    // The other phases, each for one actor.
    void wake(Actor& actor) const;
    /// True if they are not those that it last saw.
    bool heed_obstacles(Actor& actor) const;
    void heed_ways(Actor& actor) const;
    void sense(Actor& actor) const;
    /// For one that has `perception`.
    void look(Actor& actor) const;
    void steer(Actor& actor, Outcome& outcome) const;
    void move(Actor& actor) const;
    void settle(Actor& actor) const;

    std::vector<Actor*> actors_;
    const Surroundings* world_ = nullptr;
    Things* things_ = nullptr;
    /// The largest radius in the world, once this step has needed it.
    std::optional<float> widest_;
    float dt_ = 0;
    bool planar_ = false;
    bool any_has_channels_ = false;
    std::vector<Actor*> by_index_;
    std::vector<std::uint32_t> indexed_;
    // These three are in the order of `actors_`.
    std::vector<Agent*> minds_;
    std::vector<Outcome> outcomes_;
    std::vector<std::optional<RunReport>> reports_;
    std::vector<SideReport> side_reports_;

    /// Those of `actors_` whose Species has a Batch.
    std::vector<Actor*> batched_;
    std::vector<ActiveBatch> active_batches_;
    /// Those of `actors_` that have `footsteps`.
    std::vector<Actor*> audible_;
    ploy::detail::Earshot earshot_;
    std::vector<Handle> taken_;
    Traffic traffic_;
};

[[nodiscard]] Result<> check_step(const Surroundings& world, float dt);
[[nodiscard]] Result<> check_obstacles(const Surroundings& world);

[[nodiscard]] RunReport action_report(const Outcome& outcome, const Context& context);

/// Runs an action for one tick: the way to its target, then its strategy or its wait. Until its effects are
/// committed, an agent that is parted from the target goes after it again, and the strategy waits.
[[nodiscard]] Outcome perform(Context& context, const SpeciesData& species, const ActionBinding& binding);

}  // namespace ploy::body
