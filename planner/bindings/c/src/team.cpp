#include "ploy/agent/team.hpp"

#include <limits>

#include "records.hpp"

using namespace ploy;
using namespace ploy::capi;

static_assert(Team::none == Team{PLOY_NO_TEAM});

ploy_result ploy_agent_set_team(ploy_context* context, ploy_agent agent, uint64_t team) {
    return with_agent(context, __func__, agent, [&](AgentRecord& record) { record.agent.set_team(Team{team}); });
}

ploy_result ploy_agent_get_team(ploy_context* context, ploy_agent agent, uint64_t* team) {
    return ask_agent(context, __func__, agent, team, "team",
                     [](const AgentRecord& record) { return static_cast<std::uint64_t>(record.agent.team()); });
}

ploy_result ploy_agent_get_bid(ploy_context* context, ploy_agent agent, ploy_name goal, uint64_t thing, double* cost) {
    return ask_agent(context, __func__, agent, cost, "cost", [&](AgentRecord& record) {
        return bid_of(record.agent, {record.goal(goal), Thing{thing}})
            .value_or(std::numeric_limits<double>::infinity());
    });
}
