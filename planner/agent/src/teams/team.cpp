#include "ploy/agent/team.hpp"

#include <algorithm>

#include "agent_core.hpp"

namespace ploy {
namespace {

void add_if_holder(const Agent* agent, Team team, std::vector<JobHolder>& board) {
    if (!agent || !agent->core() || agent->team() != team) return;
    if (const auto holder = job_of(*agent)) board.push_back(*holder);
}

}  // namespace

std::optional<JobHolder> job_of(const Agent& agent) {
    const detail::AgentCore& core = *agent.core();
    if (!core.analysis().teams.is_job(agent.goal())) return std::nullopt;
    return JobHolder{&agent, {agent.goal(), agent.goal_thing()}, core.planner.bidding()->cost};
}

std::vector<JobHolder> job_board(std::span<const Agent> agents, Team team) {
    std::vector<JobHolder> board;
    for (const Agent& agent : agents) add_if_holder(&agent, team, board);
    return board;
}

std::vector<JobHolder> job_board(std::span<const Agent* const> agents, Team team) {
    std::vector<JobHolder> board;
    for (const Agent* agent : agents) add_if_holder(agent, team, board);
    return board;
}

std::optional<double> bid_of(const Agent& agent, const ThingGoal& job) {
    const detail::AgentCore& core = *agent.core();
    const ThingGoal goal{agent.domain().id_of(job.goal), job.thing};
    if (!core.analysis().teams.is_job(goal.goal)) return std::nullopt;
    const detail::Bidding& bidding = *core.planner.bidding();
    if (goal == core.planner.goals().current()) return bidding.cost;
    const auto lost = std::ranges::find(bidding.lost, goal, &detail::Bidding::Lost::goal);
    if (lost != bidding.lost.end() && lost->bid != detail::never) return lost->bid;
    return core.planner.goals().is_priced(goal) ? bidding.last_quote(goal) : std::nullopt;
}

GoalMemory goal_memory(const Agent& agent) {
    const detail::Planner& planner = agent.core()->planner;
    const std::span<const ThingGoal> latched = planner.goals().still_wanted();
    GoalMemory memory{.still_wanted = {latched.begin(), latched.end()}};
    if (const auto holder = job_of(agent)) memory.job = holder->job;
    if (planner.bidding()) memory.taken.assign(planner.bidding()->lost.begin(), planner.bidding()->lost.end());
    for (ThingGoal& one : memory.still_wanted) one.goal = agent.domain().id_of(one.goal);
    for (TakenGoal& one : memory.taken) one.goal.goal = agent.domain().id_of(one.goal.goal);
    std::ranges::stable_sort(memory.taken, {}, [](const TakenGoal& one) { return one.goal.thing; });
    return memory;
}

}  // namespace ploy
