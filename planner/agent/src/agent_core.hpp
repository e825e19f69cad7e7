#pragma once

#include <memory_resource>
#include <optional>

#include "channels/side_runs.hpp"
#include "event_queue.hpp"
#include "execution/action_channel.hpp"
#include "execution/action_history.hpp"
#include "execution/controls.hpp"
#include "facts/facts.hpp"
#include "goals/planner.hpp"
#include "perception/perceiver.hpp"
#include "ploy/agent/agent.hpp"
#include "teams/shared_values.hpp"
#include "things/neighbourhood.hpp"
#include "things/targets.hpp"

namespace ploy::detail {

class ChangeIndex;
class FactBoard;
class JobBoard;

/// The Blueprint that `Agent::adopt` was given during a tick.
struct NextBlueprint {
    explicit NextBlueprint(std::pmr::memory_resource* /*memory*/) {}
    std::optional<Blueprint> blueprint;
};

/// The parts of an agent, which are all that a copy gets. None of them knows of this: they are joined by the phases
/// of a tick and by the ActionHub.
struct AgentParts {
    AgentParts(const Blueprint& from, std::pmr::memory_resource* resource);

    [[nodiscard]] const BlueprintData& shared() const { return blueprint.data(); }
    [[nodiscard]] const Domain& domain() const { return shared().domain; }
    [[nodiscard]] const Analysis& analysis() const { return *shared().analysis; }
    [[nodiscard]] std::pmr::memory_resource* memory() const { return events.memory(); }
    [[nodiscard]] Awareness awareness() const {
        Awareness known = near.or_empty().awareness(analysis().own_type.valid() ? thing : Thing::none);
        if (perceiver) known.beliefs = {analysis().perception.types, perceiver->beliefs, perceiver->belief_words};
        return known;
    }
    /// With no things: only a tick lends those.
    [[nodiscard]] Situation situation() {
        return {shared(), time, facts.state(), targets, channel, history, events, memory()};
    }
    /// Calls `visit` with `channel`, and then with each side run that is live.
    template <class Visit>
    void each_run(Visit visit) {
        visit(channel);
        for (std::size_t index = 0; sides && index < sides->runs.size(); ++index) {
            if (sides->runs[index].live()) visit(sides->runs[index]);
        }
    }
    /// The first of those that has an action and passes the test, or null.
    template <class Test>
    [[nodiscard]] const ActionChannel* find_run(Test test) const {
        if (channel.action().valid() && test(channel)) return &channel;
        for (std::size_t index = 0; sides && index < sides->runs.size(); ++index) {
            if (sides->runs[index].live() && test(sides->runs[index])) return &sides->runs[index];
        }
        return nullptr;
    }
    /// Null for `channel`.
    [[nodiscard]] SideRun* as_side(const ActionChannel& run) const {
        return &run == &channel
                   ? nullptr
                   : &sides->runs[static_cast<std::size_t>(&static_cast<const SideRun&>(run) - sides->runs.data())];
    }
    /// Where the run's thing last was.
    [[nodiscard]] Point& thing_position(const ActionChannel& run) const {
        return &run == &channel ? near->thing_position : as_side(run)->thing_position;
    }
    /// Notes that a fact, a target or the game's say has changed.
    void touch() {
        channel.disturb();
        planner.goals().touch();
    }
    /// Gives the result back, having noted a failure, so that one which the game ignores still leaves a sign.
    Result<> noted(Result<> result) {
        if (!result) events.refuse(result.error().message());
        return result;
    }

    void fields(Archive& archive);

    // What a quiet tick reads comes first, up to the start of the planner's goals.
    Controls controls;
    // An agent without targets, cooldowns or mishaps does without these.
    Box<Targets> targets;
    Box<ActionHistory> history;
    /// An agent has these if its Domain has channels.
    Box<SideRuns> sides;
    Thing thing = Thing::none;
    Team team = Team::first;
    Blueprint blueprint;
    /// Seconds.
    double time = 0;
    EventQueue events;
    /// Runs the first step of the plan, or `idle`.
    ActionChannel channel;
    Planner planner;
    Facts facts;
    /// With channels, the highest serial that any of its runs has had.
    std::uint32_t last_serial = 0;
    Box<NextBlueprint> next;
    /// An agent has one, and `targets`, if things can make a difference to it.
    Box<Neighbourhood> near;
    /// It has one, and `targets`, if it has `perception` or can be heard.
    Box<Perceiver> perceiver;
    /// It has one if its Domain has shared facts. With that or a Bidding it has `targets` too, so it is never quiet.
    Box<SharedValues> shared_values;
};

/// What one tick lends to the agents in it.
struct Frame {
    TargetSource& world;
    Host& host;
    Workspace& workspace;
    double dt = 0;
    /// Search effort still to be had on the calling thread.
    NodeCount budget = 0;
    Reservations* reservations = nullptr;
    const FactBoard* shared_facts = nullptr;
    const JobBoard* jobs = nullptr;
    Things* things = world.things();
    const ChangeIndex* changes = nullptr;
    EventPool* events = nullptr;
    /// An action has made a noise, or told its team something.
    bool has_sounds = false;
    /// The first bad value that the game gave.
    Result<> outcome;
};

/// Ties an agent to its handle and its tick.
struct AgentLinks {
    /// Set during a tick.
    Frame* frame = nullptr;
    Agent* owner = nullptr;
};

/// Takes into the agent's beliefs what has happened to the facts of things since its tick began.
void refresh_beliefs(const AgentCore& agent);

/// An Agent is a handle to one of these, so that a strategy can move or destroy the Agent while its tick goes on.
struct AgentCore : AgentLinks, AgentParts {
    using AgentParts::AgentParts;

    static void* operator new(std::size_t size, std::pmr::memory_resource* memory) {
        return memory->allocate(size, alignof(AgentCore));
    }
    static void operator delete(void* core, std::pmr::memory_resource* memory) {
        memory->deallocate(core, sizeof(AgentCore), alignof(AgentCore));
    }

    /// Those that this tick lends it, if they suit it.
    [[nodiscard]] Things* things() const {
        return frame && frame->things && near && frame->things->suits(domain()) ? frame->things : nullptr;
    }

    [[nodiscard]] Awareness awareness() const {
        if (perceiver) refresh_beliefs(*this);
        return AgentParts::awareness();
    }

    [[nodiscard]] Situation situation() {
        Situation made = AgentParts::situation();
        if (frame && targets) made.in_tick = this;
        if (sides) made.side_runs = sides->runs;
        return made;
    }

    /// Its handle was destroyed during this tick, and `guardian` owns it until the tick ends.
    [[nodiscard]] bool orphaned() const { return owner == &guardian; }
    [[nodiscard]] bool stopping() const { return orphaned() || controls.halt_due() || !controls.active(); }

    /// Its `think_interval` spares it from thinking in this tick. A player's input never waits.
    [[nodiscard]] bool rests() const {
        return controls.is_between_thoughts() && channel.busy() && !stopping() &&
               controls.chosen() != ControllerKind::player;
    }
    [[nodiscard]] bool must_review() const { return planner.goals().review_due(time) && !rests(); }

    Agent guardian{nullptr};
    /// Made by the first `Agent::tick`; agents under a Scheduler borrow one instead.
    Box<Workspace> workspace;
};

}  // namespace ploy::detail
