#pragma once

#include <optional>
#include <span>

#include "channels/side_runs.hpp"
#include "execution/action_history.hpp"
#include "goals/relevance.hpp"
#include "scheduling/workspace.hpp"

namespace ploy::detail {

/// The claim that tells other agents that one works on a thing's goal.
[[nodiscard]] ThingClaim claim_for(const Domain& domain, const ThingGoal& goal);
/// How many others have made it.
[[nodiscard]] std::uint32_t rivals_for(const Domain& domain, const Surroundings& among, const ThingGoal& goal);

/// What planning needs of an agent, lent for one call. Of this it changes only the history and the events.
struct Situation {
    const BlueprintData& shared;
    double now;
    const State& state;
    const Box<Targets>& targets;
    const ActionChannel& channel;
    Box<ActionHistory>& history;
    EventQueue& events;
    std::pmr::memory_resource* memory;
    /// Set during a tick, for an agent that has targets or things.
    const AgentCore* in_tick = nullptr;
    std::span<const SideRun> side_runs = {};

    [[nodiscard]] const Domain& domain() const { return shared.domain; }
    [[nodiscard]] Relevance relevance() const { return {shared, history && history->has_rules()}; }
    [[nodiscard]] bool locked() const { return channel.locked(domain()); }

    /// A query from the present, with no goal yet. It borrows from the workspace.
    [[nodiscard]] Query query(Workspace& workspace) const;
    /// Works out the state and the position that the running action should leave.
    /// The query is made to start there, in `after`.
    void project_run(Query& query, State& after) const;
    /// What the steps cost from the present, or nothing if they do not reach the query's goal. A first step that is
    /// already running is not asked for its preconditions again.
    [[nodiscard]] std::optional<double> price(Workspace& workspace, const Query& query,
                                              std::span<const ThingAction> steps) const;
    /// The same wherever they lead, which is where the workspace's `walk` is left. If there are `claims`, it adds what
    /// the steps take from things.
    std::optional<double> take_steps(Workspace& workspace, const Query& query, std::span<const ThingAction> steps,
                                     std::pmr::vector<ThingClaim>* claims) const;
    /// Takes a running action in the walk without asking for its preconditions. Of one that has committed, only the
    /// predictions are left. False if an effect would leave its range.
    bool force_run(PlanWalk& walk, Query query, const ActionChannel& run, State& scratch) const;
    /// Null outside a Scheduler.
    [[nodiscard]] const ClaimTable* claim_table() const;
    /// Whether it may be for want of a way to some place that the search has found no plan.
    [[nodiscard]] bool is_cut_off(Workspace& workspace, const Plan& plan) const;
    /// The claim that may be why a search for the goal has found no plan.
    [[nodiscard]] std::optional<ThingClaim> kept_out(const Plan& plan) const;
};

}  // namespace ploy::detail
