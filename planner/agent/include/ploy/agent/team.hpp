#pragma once

#include <optional>
#include <span>
#include <vector>

#include "ploy/agent/agent.hpp"
#include "ploy/search/plan.hpp"

// A job is a goal with `max_agents`: the agent's own, a part's or one thing's. All of this is as of the last tick.
namespace ploy {

/// An agent that works on a job.
struct JobHolder {
    const Agent* agent = nullptr;
    /// Its id is of that agent's Domain.
    ThingGoal job;
    /// What the rest of its plan costs. It is worked out four times a second.
    double cost = 0;
};

/// The job that the agent has, if its goal is one.
[[nodiscard]] std::optional<JobHolder> job_of(const Agent& agent);

/// Who has which of the team's jobs, in the agents' order. Null entries are skipped.
[[nodiscard]] std::vector<JobHolder> job_board(std::span<const Agent> agents, Team team = Team::first);
[[nodiscard]] std::vector<JobHolder> job_board(std::span<const Agent* const> agents, Team team = Team::first);

/// What the job costs this agent, whether it has it or not. Nothing if it has no plan for it, or has had no need to
/// search.
[[nodiscard]] std::optional<double> bid_of(const Agent& agent, const ThingGoal& job);

/// What an agent's choice of goal depends on beside its facts. With it, `find_plan` and the explanations choose alike.
struct GoalMemory {
    /// As in a Query.
    std::vector<ThingGoal> still_wanted;
    /// The jobs that it would rather have than its goal.
    std::vector<TakenGoal> taken;
    ThingGoal job;

    /// The query then borrows from this.
    void apply_to(Query& query) const {
        query.still_wanted = still_wanted;
        query.taken = taken;
        query.job = job;
    }
};

[[nodiscard]] GoalMemory goal_memory(const Agent& agent);

}  // namespace ploy
