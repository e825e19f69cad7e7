#pragma once

#include <array>
#include <cstddef>
#include <limits>
#include <memory_resource>
#include <optional>
#include <string>
#include <vector>

#include "blueprint_data.hpp"
#include "box.hpp"
#include "ploy/agent/agent.hpp"
#include "workspace.hpp"

namespace ploy::detail {

inline constexpr double never = std::numeric_limits<double>::infinity();

/// Shortens a span of time a little, so that sixty steps of 1/60, even as a float, make a whole second.
[[nodiscard]] constexpr double nearly(double seconds) { return seconds * (1 - 1e-6); }

/// The strategy that has started and not yet stopped: an action's, or the agent's `idle`.
struct Run {
    bool live = false;
    bool committed = false;
    /// It is the first step of the plan.
    bool in_plan = false;
    bool target_lost = false;
    bool effects_impossible = false;
    /// Its `while` conditions were false as it started.
    bool began_unsustained = false;
    bool was_sustained = false;
    /// Its strategy's `start` is being called.
    bool starting = false;
    /// What its strategy said last.
    bool underway = false;
    /// It heads the plan of a goal that it was not started for, only because it was locked.
    bool borrowed = false;
    /// The strategy's own say, which overrides the file's.
    std::optional<bool> locked;
    /// Should its strategy fail in this tick.
    Cause failure = Cause::strategy_failed;
    ActionId action;
    /// What it was done to, once `target_lost`.
    Thing lost = Thing::none;
    double elapsed = 0;
    double worked = 0;
    /// Held here so that the stop goes to whoever had the start.
    Binding binding;
    /// The action's own cost as it started.
    double cost = 0;
    alignas(double) std::array<std::byte, ActionContext::state_bytes> state{};
};

/// What the hub remembers of an action. Most actions have no record.
struct ActionRecord {
    ActionId action;
    /// The goal for which it last failed.
    GoalId failed_goal;
    double ready_at = 0;
    double avoid_until = 0;
    /// Finishes in a row without the predicted effects.
    int tries = 0;
    std::uint8_t failures = 0;
    bool disabled : 1 = false;
    bool avoided : 1 = false;
    /// It was cancelled by a `while` condition that is still false, so starting it again would be futile.
    bool unsustained : 1 = false;
    bool fault_reported : 1 = false;
    /// Its target is at present a thing that it has a Setback at, and avoids.
    bool barred : 1 = false;

    /// The agent itself leaves the action out of its plans.
    [[nodiscard]] bool shunned() const { return avoided || unsustained || barred; }
};

/// An action's failures in a row at one thing.
struct Setback {
    Thing thing = Thing::none;
    ActionId action;
    /// The goal for which it last failed.
    GoalId failed_goal;
    double avoid_until = 0;
    std::uint8_t failures = 0;
    /// The action may not be tried on the thing.
    bool avoided = false;
    /// The action has not worked on anything since, and there may be things that have not had their turn.
    bool had_turn = false;
};

struct GoalRecord {
    /// Stands for the set of goals that its plan must leave met.
    std::uint32_t held = 0;
    /// The goal whose plan last threatened to un-meet this one.
    GoalId undone_by;
    /// `disabled`, `unwanted`, `met` or `waiting`.
    GoalStatus standing = GoalStatus::unwanted;
    /// Why its last search found nothing, or `none`.
    Cause hopeless = Cause::none;
    bool disabled : 1 = false;
    /// Something that matters has changed since its last search began.
    bool stale : 1 = false;
    bool drifted : 1 = false;
    bool reported : 1 = false;
    /// The agent has gone back to this goal since `undone_by` un-met it.
    bool restored : 1 = false;
    bool loop_reported : 1 = false;
};

struct TargetRecord {
    Target given;
    bool claimed = false;
    /// Another agent has claimed it.
    bool taken = false;

    [[nodiscard]] Target effective() const { return taken ? Target::missing() : given; }
};

struct Prediction {
    FactId fact;
    double before = 0;
    double after = 0;
};

/// A rule as the game gave it, with the Domain whose states it reads.
struct GameRule {
    ActionId action;
    ActionRule rule;
    Domain home;
};

/// What an agent with no parts, targets, cooldowns or mishaps does without.
struct Extras {
    explicit Extras(std::pmr::memory_resource* memory)
        : records(memory),
          setbacks(memory),
          rules(memory),
          health(memory),
          targets(memory),
          weights(memory),
          predictions(memory),
          retired(memory) {}

    /// In ascending order of action.
    std::pmr::vector<ActionRecord> records;
    /// The number of records that are `shunned`.
    std::size_t shunned = 0;
    /// In ascending order of thing.
    std::pmr::vector<Setback> setbacks;
    Overlay overlay;
    std::pmr::vector<GameRule> rules;
    std::pmr::vector<double> health;
    std::pmr::vector<TargetRecord> targets;
    Point position{};
    /// By goal, or empty.
    std::pmr::vector<GoalWeight> weights;
    /// Those of the last action to start that has `max_tries`.
    std::pmr::vector<Prediction> predictions;
    /// That action, once it has finished and until the next tick's facts have been compared.
    ActionId on_trial;
    /// What that action was done to.
    Thing tried_on = Thing::none;
    /// The Domains of earlier eras that events still refer to, oldest first.
    std::pmr::vector<Domain> retired;
    std::optional<Blueprint> next_blueprint;
};

/// Why the game's calls were refused. A `refused` event holds a position in `reasons`.
struct Refusals {
    struct Reason {
        std::string text;
        /// Its event is yet to be made.
        bool due = false;
    };
    explicit Refusals(std::pmr::memory_resource* memory) : reasons(memory) {}

    std::pmr::vector<Reason> reasons;
};

/// The planner's progress. A round of deciding goes down the goals until one has a plan, and can span ticks.
struct Deliberation {
    /// The goals must be ranked again.
    bool changed : 1 = true;
    bool deciding : 1 = false;
    /// A round has ended, and the hub has not yet heard.
    bool decided : 1 = false;
    bool fresh_plan : 1 = false;
    /// The plan worked when it was last checked.
    bool plan_works : 1 = false;
    bool plan_unchecked : 1 = false;
    /// The search starts from the state after the running action.
    bool projected : 1 = false;
    /// The search is projected to see whether finishing the running action is as good as dropping it.
    bool second_try : 1 = false;
    /// Some goal's verdict assumes that the running action will finish.
    bool assumed_finish : 1 = false;
    bool preempted : 1 = false;
    bool no_plan_reported : 1 = false;
    /// An action that can serve the goal was cooling when the plan was chosen, so the choice ages.
    bool weighed_waits : 1 = false;
    /// Why the current goal was given up, while its action is yet to be cancelled.
    Cause abandoned = Cause::none;
    GoalId goal;
    /// The goal of the last `plan` event.
    GoalId announced;
    /// The goal of the paused search.
    GoalId searching;
    /// Ticks since the agent last had a share of a Scheduler's budget.
    std::uint32_t waited = 0;
    /// When a change that was put off falls due.
    double wake_at = never;
    double drift_allowed_at = 0;
    double exhausted_until = 0;
};

/// Everything about an agent that a copy gets. What every tick reads comes first, to share cache lines.
struct MindData {
    MindData(const Blueprint& from, std::pmr::memory_resource* memory);

    Blueprint blueprint;
    double time = 0;
    Box<Extras> extras;
    ControllerKind controller = ControllerKind::planner;
    /// Follows `controller` only between the phases of a tick, since a strategy may change that from inside the
    /// planner.
    ControllerKind in_control = ControllerKind::planner;
    bool own_controller = false;
    bool active = true;
    /// The running action must be checked again.
    bool disturbed = false;
    bool halt_due = false;
    bool cancel_requested = false;
    bool idle_reported = false;
    bool refusals_due = false;
    std::uint16_t era = 0;
    /// How many of `events` the game may have read.
    std::uint32_t published = 0;
    std::pmr::vector<Event> events;
    Deliberation thought;
    Run run;
    Thing thing = Thing::none;
    State state;
    /// The state that the goals' `stale` marks are up to date with.
    State seen;
    std::pmr::vector<ActionId> plan;
    std::pmr::vector<GoalRecord> goals;
    std::pmr::vector<ActionId> event_steps;
    Box<PendingSearch> paused;
    Box<Refusals> refusals;
    ActionId requested;
    double request_expires = 0;
    AgentCounters counters;
};

/// What one tick lends to the agents in it.
struct Frame {
    Host& host;
    Workspace& workspace;
    double dt = 0;
    /// Search effort still to be had on the calling thread.
    NodeCount budget = 0;
    bool build_tables = true;
    Claims* claims = nullptr;
    /// The first bad value that the host gave.
    Result<> outcome;
};

/// Ties a Mind to its handle and its tick. A copy gets none of it.
struct MindLinks {
    /// Set during a tick.
    Frame* frame = nullptr;
    /// The handle was destroyed during this tick, so the tick must delete the Mind.
    bool orphaned = false;
};

/// An Agent is a handle to one of these, so that a strategy can move or destroy the Agent while its tick goes on.
struct Mind : MindLinks, MindData {
    Mind(const Blueprint& from, std::pmr::memory_resource* resource);

    [[nodiscard]] static Mind* of(const Agent& agent) { return agent.mind_; }
    /// Makes `handle` the owner of `mind`, which may be null.
    static void attach(Agent& handle, Mind* mind);
    /// Deletes the handle's Mind, now or else when its tick ends.
    static void release(Agent& handle);
    void destroy();

    [[nodiscard]] const BlueprintData& shared() const { return blueprint.data(); }
    [[nodiscard]] const Domain& domain() const { return shared().domain; }
    [[nodiscard]] const Analysis& analysis() const { return *shared().analysis; }
    [[nodiscard]] const AgentOptions& options() const { return shared().options; }
    /// The running action, which `idle` is not.
    [[nodiscard]] ActionId action() const { return run.live ? run.action : ActionId(); }
    [[nodiscard]] bool locked() const {
        if (!action().valid()) return false;
        return run.locked ? *run.locked : !run.underway && !domain()[run.action].interruptible;
    }
    [[nodiscard]] bool stopping() const { return orphaned || halt_due || !active; }
    [[nodiscard]] std::span<const GoalWeight> goal_weights() const {
        return extras ? std::span<const GoalWeight>(extras->weights) : std::span<const GoalWeight>();
    }
    Extras& need_extras() { return extras ? *extras : extras.emplace(memory); }
    /// Notes that a fact, a target or the game's say has changed.
    void touch() {
        disturbed = true;
        thought.changed = true;
    }

    void emit(Event event);
    void publish() {
        if (refusals_due) report_refusals();
        published = static_cast<std::uint32_t>(events.size());
    }
    void drop_published();

    /// Gives the result back, having noted a failure, so that one which the game ignores still leaves a sign.
    Result<> noted(Result<> result) {
        if (!result) note_refusal(result.error().message());
        return result;
    }
    void note_refusal(std::string text);
    /// Events are made only in a tick, so that a refused call leaves `Agent::events` valid.
    void report_refusals();

    std::pmr::memory_resource* memory;
    Agent* owner = nullptr;
    /// The owner of an orphan.
    Agent guardian;
    /// Made by the first `Agent::tick`; agents under a Scheduler borrow one instead.
    Box<Workspace> workspace;
};

}  // namespace ploy::detail
