#pragma once

#include <atomic>
#include <mutex>
#include <optional>
#include <span>
#include <vector>

#include "batches.hpp"
#include "deeds.hpp"
#include "movement/path_queue.hpp"
#include "movement/traffic.hpp"
#include "ploy/agent/detail/perception.hpp"
#include "ploy/agent/detail/split_tick.hpp"
#include "ploy/agent/detail/zones.hpp"
#include "ploy/body/stage.hpp"
#include "ploy/core/detail/prefetch.hpp"
#include "roster.hpp"

namespace ploy::body {

/// How far one actor has got in a step.
struct Turn {
    /// What it does next.
    enum class Next : std::uint8_t {
        decide,
        run,
        /// Its strategy needs the calling thread.
        run_in_turn,
        report,
        /// Its mind has taken the report.
        follow_up,
        /// It needs a route, a ruling on who gives way, or a patient.
        meet_others,
        move,
        nothing,
    };

    Actor* actor = nullptr;
    std::uint32_t position = 0;
    Next next = Next::decide;
    ploy::detail::MindPhase mind = ploy::detail::MindPhase::untouched;
    Outcome outcome;
    std::optional<RunReport> report;

    void begin(const Member& member) {
        actor = member.actor;
        position = member.position;
        next = Next::decide;
        outcome.clear();
        report.reset();
    }
};

/// The work of a Stage. Each actor senses, decides, acts and moves, in that order. Small groups of one kind go through
/// all of that while they are in the cache, on any thread. An actor that needs something that all share drops out,
/// waits for the calling thread, and goes on in a later group.
class BodySystem final : public TargetSource {
public:
    ploy::detail::SplitTick minds;
    PathQueue paths;
    LevelOfDetail level_of_detail;

    /// Scratch memory for the calls that are given actors by value.
    std::vector<Actor*> addresses;
    /// As `Stage::eventful`.
    std::vector<std::size_t> eventful;

    Result<> step(std::span<Actor* const> actors, const Surroundings& world, float dt, Things* things);
    /// For a step that is not taken: each mind notes why.
    Result<> refuse(std::span<Actor* const> actors, const Result<>& why);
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
    /// What one job notes for the calling thread.
    struct alignas(ploy::detail::cache_line) Notes {
        std::vector<Turn> waiting;
        std::vector<std::uint32_t> eventful;
        float largest_radius = 0;
        bool are_batches_stale = false;
    };
    /// Up to `Cohort::most` actors of one kind, and what their thread has.
    struct Group {
        std::span<Turn> turns;
        const SpeciesData& species;
        ploy::detail::Lane& lane;
        Notes& notes;
        ploy::detail::Zones& zones;
    };

    // The order of a step.
    void set_scene(const Surroundings& world, float dt);
    void admit(std::span<Actor* const> actors, Diagnostics& faults);
    /// False if the last step's roster does not fit them.
    bool readmit(std::span<Actor* const> actors);
    void prepare(Member& member, Notes& notes) const;
    static void note_wreck(Member& member, Notes& notes);
    /// An agent keeps up the thing that it is for as long as it has a handle, so a wreck's is taken away.
    void remove_wrecks_from_things();
    void start_all();
    void start(const Group& group, std::span<Member> members);
    Result<> decide_in_turn();
    Result<> act_in_turn();
    void meet_others();
    void move_in_batches();
    void close_step(std::span<Actor* const> actors, Diagnostics& faults);
    void run_batches(Batch::Phase phase);
    /// Takes each of the waiting as far as it can go, and drops those that are done.
    void go_on_waiting();
    void go_on(const Group& group);

    /// Calls `work` with the number of each job and its share of `count`, on any threads.
    void in_jobs(std::size_t count, FunctionRef<void(std::size_t job, std::size_t first, std::size_t end)> work);
    /// Calls `work` with the members of each kind that is `wanted`, in groups, on any threads.
    void in_groups(FunctionRef<bool(const SpeciesData&)> wanted,
                   FunctionRef<void(const Group&, std::span<Member>)> work);

    // Sensing.
    void wake(Actor& actor, const SpeciesData& species);
    /// True if they are not those that it last saw.
    bool heed_obstacles(Actor& actor) const;
    void heed_ways(Actor& actor) const;
    void sense(Actor& actor, const SpeciesData& species) const;
    void look_for_targets(Context& context, Actor& actor) const;
    [[nodiscard]] static StageState::TargetQuery& query_of(Actor& actor, TargetId target) {
        std::vector<StageState::TargetQuery>& queries = actor.stage_state().queries.edit();
        queries.resize(actor.species().data().selectors.size());
        return queries[target.index()];
    }
    /// For one that has `perception`.
    void look(Actor& actor) const;
    void list_listeners(std::span<Actor* const> actors);
    void sound_footsteps();

    // Acting.
    void run_strategies(const Group& group);
    void run_cohorts(const Group& group, std::span<Turn*> turns);
    void run_side_by_side(Turn& turn, const ActionBinding& binding);
    void run_strategy(Turn& turn, const ActionBinding& binding, Deeds* deeds) const;
    void follow_up(Turn& turn) const;
    /// Stops and starts the body's strategy to match the mind's run. Gives what the body now runs, if anything.
    const ActionBinding* follow_run(Actor& actor) const;
    /// The run that has the legs, which may be `idle`, or else the last that had.
    [[nodiscard]] static RunStatus moving_run(const Actor& actor) {
        return actor.species().data().has_channels ? find_moving_run(actor) : actor.mind().run();
    }
    [[nodiscard]] static RunStatus find_moving_run(const Actor& actor);
    /// For an actor with channels, once the strategy that has its legs has run. Each report goes to its own run.
    /// `index` is its place among those that act in turn.
    void run_gestures(Turn& turn, std::size_t index);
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
    void apply_heals(Actor& healer);
    void rebuild(Actor& actor, const Species& species) const;

    // Moving. Each is for those of the group that are to `move` next.
    /// Also moves and settles them, unless a Batch comes between.
    void steer(const Group& group) const;
    void move(const Group& group) const;
    void settle(const Group& group) const;

    [[nodiscard]] static bool is_wreck(const Agent& agent) { return agent.thing() == Thing::none; }
    [[nodiscard]] Actor& actor_of(const Agent& agent) const { return roster_.at_index(to_handle(agent.thing()).index); }
    [[nodiscard]] Context context_of(Actor& actor) const { return {actor, *setting_}; }
    void call(std::span<const Hook> hooks, Actor& actor) const {
        for (const Hook& hook : hooks) {
            Context context = context_of(actor);
            hook(context);
        }
    }
    [[nodiscard]] float widest_radius();

    std::optional<Setting> setting_;
    Things* things_ = nullptr;
    /// The largest radius in the world, or below 0 until this step has needed it.
    std::atomic<float> widest_ = -1;
    std::mutex widest_mutex_;

    Roster roster_;
    Roster rebuilt_;
    Batches batches_;
    /// By job.
    std::vector<Notes> notes_;
    std::size_t jobs_ = 1;
    /// Those that have dropped out of their group, in the caller's order.
    std::vector<Turn> waiting_;
    std::vector<ploy::detail::SplitTick::Waiter> undecided_;
    std::vector<Agent*> reporters_;
    std::vector<std::optional<RunReport>> reports_;
    std::vector<SideReport> side_reports_;

    ploy::detail::Earshot earshot_;
    Deeds::Shared deeds_;
    Traffic traffic_;
};

[[nodiscard]] Result<> check_obstacles(const Surroundings& world);
/// Clears all that the last step gave but its attacks.
void forget_last_step(Actor& actor);

[[nodiscard]] RunReport action_report(const Outcome& outcome, const Context& context);

/// Runs an action for one tick: the way to its target, then its strategy or its wait. Until its effects are
/// committed, an agent that is parted from the target goes after it again, and the strategy waits.
[[nodiscard]] Outcome perform(Context& context, const SpeciesData& species, const ActionBinding& binding);

}  // namespace ploy::body
