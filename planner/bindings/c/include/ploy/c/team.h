/* Agents that share facts and divide goals. A team is those of one scheduler's tick that have the same number. */
#ifndef PLOY_C_TEAM_H
#define PLOY_C_TEAM_H

#include "ploy/c/agent.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Agents of this team share nothing. */
#define PLOY_NO_TEAM UINT64_MAX

/* Every agent starts in team 0. */
PLOY_API ploy_result ploy_agent_set_team(ploy_context* context, ploy_agent agent, uint64_t team);
PLOY_API ploy_result ploy_agent_get_team(ploy_context* context, ploy_agent agent, uint64_t* team);
/* What a goal with `max_agents` costs the agent, whether it has it or not. It is infinite if the agent has no plan for
 * it, or has had no need to search. `thing` is PLOY_NO_THING unless the goal is a thing's. */
PLOY_API ploy_result ploy_agent_get_bid(ploy_context* context, ploy_agent agent, ploy_name goal, uint64_t thing,
                                        double* cost);

#ifdef __cplusplus
}
#endif

#endif
