#include "session/agent_snapshot.hpp"

#include <algorithm>

namespace ploy::editor {

AgentSnapshot snapshot_of(const Agent& agent, std::string name, double time, bool changeable) {
    const Domain& domain = agent.domain();
    AgentSnapshot snapshot{.name = std::move(name),
                           .time = time,
                           .domain = domain,
                           .facts = State(agent.state()),
                           .position = agent.position(),
                           .goal_weights = {agent.goal_weights().begin(), agent.goal_weights().end()},
                           .goal = agent.goal(),
                           .plan = {agent.plan().begin(), agent.plan().end()},
                           .action = agent.action(),
                           .committed = agent.committed(),
                           .locked = agent.locked(),
                           .cooling = agent.plan().empty() ? 0 : agent.cooldown(agent.plan().front()),
                           .thinking = agent.thinking(),
                           .approximate = agent.plan_is_approximate(),
                           .active = agent.active(),
                           .controller = agent.controller(),
                           .max_nodes = agent.blueprint().options().max_nodes,
                           .changeable = changeable};
    for (std::size_t i = 0; i < domain.targets().size(); ++i)
        snapshot.places.push_back(agent.target(TargetId(i)).place);
    for (std::size_t i = 0; i < domain.goals().size(); ++i) {
        if (!agent.enabled(GoalId(i))) snapshot.switched_off.emplace_back(i);
    }
    for (const Overlay::Entry& entry : agent.overlay().entries()) {
        snapshot.overlay.enable(entry.action, entry.enabled);
        snapshot.overlay.reweight(entry.action, entry.scale, entry.extra);
    }
    for (const Overlay::Wait& wait : agent.overlay().waits()) snapshot.overlay.set_wait(wait.action, wait.seconds);
    return snapshot;
}

bool can_change(const AgentSnapshot& snapshot, std::span<const model::Assignment> set) {
    return snapshot.changeable && std::ranges::none_of(set, [&](const model::Assignment& one) {
               const auto fact = snapshot.domain.find_fact(one.fact);
               return !fact || snapshot.domain[*fact].sense.has_value();
           });
}

}  // namespace ploy::editor
