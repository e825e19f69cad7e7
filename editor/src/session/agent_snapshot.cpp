#include "session/agent_snapshot.hpp"

#include <algorithm>

namespace ploy::editor {

Surroundings ThingsAround::limits() const {
    return {.awareness = {range, knows_all, exceptions, remembered, self, beliefs.view()},
            .distances = distances ? &*distances : nullptr,
            .claims = claims,
            .avoided = avoided};
}

std::string AgentSnapshot::agent_name(Thing agent) const {
    const auto found = agent_names.find(agent);
    return found != agent_names.end() ? found->second : std::string();
}

void ThingsAround::add_claims(std::span<const ThingClaim> held, Thing holder) {
    const Claimant claimant(claims.size());
    for (ThingClaim claim : held) {
        claim.claimant = claimant;
        claim.holder = holder;
        claims.push_back(claim);
    }
}

void ThingsAround::sort_claims() {
    std::ranges::stable_sort(claims, {}, [](const ThingClaim& claim) { return std::pair(claim.thing, claim.from); });
}

ThingsAround things_around(const Agent& agent, const Things& things) {
    const Awareness known = agent.awareness();
    ThingsAround around{.things = things,
                        .range = known.range,
                        .knows_all = known.knows_all,
                        .exceptions = {known.exceptions.begin(), known.exceptions.end()},
                        .remembered = {known.remembered.begin(), known.remembered.end()},
                        .self = known.self,
                        .avoided = agent.avoided()};
    around.beliefs.assign(known.beliefs);
    return around;
}

std::vector<ThingAction> steps_with_things(std::span<const ActionId> actions, std::span<const Thing> things) {
    std::vector<ThingAction> steps;
    steps.reserve(actions.size());
    for (std::size_t i = 0; i < actions.size(); ++i)
        steps.push_back({actions[i], i < things.size() ? things[i] : Thing::none});
    return steps;
}

AgentSnapshot snapshot_of(const Agent& agent, std::string name, double time, bool changeable) {
    const Domain& domain = agent.domain();
    AgentSnapshot snapshot{.name = std::move(name),
                           .time = time,
                           .domain = domain,
                           .facts = State(agent.state()),
                           .position = agent.position(),
                           .goal_weights = {agent.goal_weights().begin(), agent.goal_weights().end()},
                           .goal_memory = goal_memory(agent),
                           .goal = agent.goal(),
                           .goal_thing = agent.goal_thing(),
                           .plan = {agent.plan().begin(), agent.plan().end()},
                           .plan_things = {agent.plan_things().begin(), agent.plan_things().end()},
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
    for (std::size_t i = 0; i < agent.running_count(); ++i) {
        const RunningAction run = agent.running(i);
        if (i > 0 || !snapshot.action.valid())
            snapshot.beside.push_back({{run.action(), run.target().thing}, run.goal()});
    }
    for (const Memory& one : memories_of(agent))
        snapshot.memories.push_back(
            {one.subject.thing, one.position, one.how, one.awareness, one.confidence, one.noticed});
    for (const Overlay::Entry& entry : agent.overlay().entries()) {
        snapshot.overlay.enable(entry.action, entry.enabled);
        snapshot.overlay.reweight(entry.action, entry.scale, entry.extra);
    }
    for (const Overlay::Wait& wait : agent.overlay().waits()) snapshot.overlay.set_wait(wait.action, wait.seconds);
    return snapshot;
}

bool can_change(const AgentSnapshot& snapshot, std::span<const model::Assignment> set) {
    return snapshot.changeable && std::ranges::none_of(set, [&](const model::Assignment& one) {
               const auto fact = find_fact(snapshot.domain, snapshot.things(), one.fact);
               return !fact || snapshot.domain[fact->fact].sense.has_value();
           });
}

}  // namespace ploy::editor
