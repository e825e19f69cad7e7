#pragma once

#include <map>
#include <span>
#include <string>
#include <vector>

#include "ploy/agent/recording.hpp"

namespace ploy::editor {

/// The things that an agent plans among, and all that limits its choice of them.
struct ThingsAround {
    Things things;
    /// The agent's own, in place of those of `things`.
    std::optional<Distances> distances;
    /// As in `Awareness`.
    std::optional<double> range;
    bool knows_all = true;
    std::vector<Thing> exceptions;
    std::vector<Thing> remembered;
    Thing self = Thing::none;
    KeptBeliefs beliefs;

    std::vector<ThingAction> avoided;
    /// Those of other agents, in ascending order of thing.
    std::vector<ThingClaim> claims;

    /// Borrows from this, and leaves `things` for the caller to set.
    [[nodiscard]] Surroundings limits() const;
    /// Call `sort_claims` after the last.
    void add_claims(std::span<const ThingClaim> held, Thing holder);
    void sort_claims();
};

/// `things` is empty, or has one for each action.
[[nodiscard]] std::vector<ThingAction> steps_with_things(std::span<const ActionId> actions,
                                                         std::span<const Thing> things);

/// With no claims yet.
[[nodiscard]] ThingsAround things_around(const Agent& agent, const Things& things);

/// One agent at one time, in a fight or in a recording. Every id is of its own `domain`, which need not be the open
/// file's. Only the first four members have to be filled in.
struct AgentSnapshot {
    /// The spawn's name, or the recorded agent's.
    std::string name;
    /// Seconds since the fight or the recording began.
    double time = 0;
    Domain domain;
    State facts;

    Point position{};
    /// By target id. Empty for the places that the file fixes.
    std::vector<Place> places;
    Overlay overlay;
    /// Goals that the game has switched off.
    std::vector<GoalId> switched_off;
    /// By goal id, or empty.
    std::vector<GoalWeight> goal_weights;

    std::optional<ThingsAround> around;
    GoalMemory goal_memory;
    std::vector<Recording::Recollection> memories;
    /// Of the other agents that hold claims or jobs, or that it remembers.
    std::map<Thing, std::string> agent_names;

    GoalId goal;
    Thing goal_thing = Thing::none;
    /// The steps that remain, beginning with the one that is running or waiting.
    std::vector<ActionId> plan;
    /// The thing of each of those. Empty if none has one.
    std::vector<Thing> plan_things;
    ActionId action;
    std::vector<Recording::Run> beside;
    /// Whether `action` is known to have applied its effects.
    bool committed = false;
    /// Whether `action` cannot be interrupted.
    bool locked = false;
    /// Seconds of cooldown left for the plan's first step.
    double cooling = 0;
    bool thinking = false;
    /// Its plan is not proved cheapest.
    bool approximate = false;
    bool active = true;
    ControllerKind controller = ControllerKind::planner;
    NodeCount max_nodes = AgentOptions().max_nodes;

    /// The file's scene and the seed that the fight is a run of. Empty for any other fight, and for a recording.
    std::string scene;
    std::uint64_t seed = 0;

    /// It is from a running fight, which acts on `Session::change_requested`. Otherwise a change of facts is only a
    /// what-if.
    bool changeable = false;

    [[nodiscard]] const Things* things() const { return around ? &around->things : nullptr; }
    /// Empty for one that is not among `agent_names`.
    [[nodiscard]] std::string agent_name(Thing agent) const;
    [[nodiscard]] std::vector<ThingAction> steps() const { return steps_with_things(plan, plan_things); }
};

/// Leaves out the overlay's rules, which are a game's code and need not be safe to call from here.
[[nodiscard]] AgentSnapshot snapshot_of(const Agent& agent, std::string name, double time, bool changeable);

/// Whether these facts can be changed in the snapshot's own fight. A sense would overwrite its fact in the next tick.
[[nodiscard]] bool can_change(const AgentSnapshot& snapshot, std::span<const model::Assignment> set);

}  // namespace ploy::editor
