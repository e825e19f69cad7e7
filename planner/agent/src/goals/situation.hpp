#pragma once

#include <optional>
#include <span>

#include "execution/action_channel.hpp"
#include "execution/action_history.hpp"
#include "goals/relevance.hpp"
#include "scheduling/workspace.hpp"

namespace ploy::detail {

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

    [[nodiscard]] const Domain& domain() const { return shared.domain; }
    [[nodiscard]] Relevance relevance() const { return {shared, history && history->has_rules()}; }
    [[nodiscard]] bool locked() const { return channel.locked(domain()); }

    /// A query from the present, with no goal yet. It borrows from the workspace.
    [[nodiscard]] Query query(Workspace& workspace) const;
    /// Sets `after` and `position` to what they should be once the running action has finished.
    void project_run(State& after, Point& position) const;
    /// What the steps cost from the present, or nothing if they do not reach the query's goal. A first step that is
    /// already running is not asked for its preconditions again.
    [[nodiscard]] std::optional<double> price(Workspace& workspace, const Query& query,
                                              std::span<const ActionId> steps) const;
};

}  // namespace ploy::detail
