#pragma once

#include "agent_core.hpp"

namespace ploy::detail {

/// How many of a plan's steps are looked at, to start early or to keep from harm.
inline constexpr std::size_t channel_look_ahead = 64;

/// Walks through the current plan in other orders, to tell what may run beside it. An action's effects can land at any
/// point among the steps that run while it does. It needs the goals freshly ranked, and lasts until an action starts
/// or ends.
class Rehearsal {
public:
    explicit Rehearsal(AgentCore& agent);

    /// Whether the step at this position applies now, and can trade places with each before it with no change to the
    /// outcome of either.
    [[nodiscard]] bool can_start_early(std::size_t index);
    /// Whether a lower goal's step leaves the plan working at no higher cost, and the runs that are kept going.
    [[nodiscard]] bool is_harmless(const ThingAction& step);

private:
    /// Its own cost and its travel, or nothing if it cannot be taken. With a `run`, it needs no preconditions.
    std::optional<double> take(PlanWalk& walk, const ThingAction& step, const ActionChannel* run);
    /// The run that does the plan's step, if any.
    [[nodiscard]] const ActionChannel* run_of(std::size_t index) const;
    /// A run of the same action on the same thing, which may be a lower goal's.
    [[nodiscard]] const ActionChannel* run_like(std::size_t index) const;
    [[nodiscard]] bool is_sustained(PlanWalk& walk, const ThingAction& step) const;
    /// From the state of the `base` walk.
    [[nodiscard]] bool commute(std::size_t earlier, std::size_t later);
    /// The cost of the plan's steps from `first` on, or nothing if they fail or miss a goal that they had to meet.
    std::optional<double> finish_plan(PlanWalk& walk, std::size_t first, bool must_meet_goal);
    [[nodiscard]] bool spares_runs(const ThingAction& step, const ActionChannel* own);
    [[nodiscard]] bool spares_plan_from(std::size_t first, const ThingAction& step, const ActionChannel* own);

    AgentCore& agent_;
    const Domain& domain_;
    const PlanExecution& plan_;
    ChannelWorkspace& walks_;
    Situation situation_;
    Query query_;
};

}  // namespace ploy::detail
