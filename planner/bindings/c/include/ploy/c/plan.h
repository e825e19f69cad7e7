/* Plans and explanations, from an agent as it stands. Asking runs searches to their end, and leaves the agent as it
 * was. To ask "what if", change a `ploy_agent_copy`. They are among the agent's things, and heed what the other agents
 * of its last scheduler's tick have reserved of those. */
#ifndef PLOY_C_PLAN_H
#define PLOY_C_PLAN_H

#include "ploy/c/agent.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct ploy_explanation {
    uint64_t id;
} ploy_explanation;

/* Zeros ask for the defaults, as does a null query. */
typedef struct ploy_query {
    uint32_t size;
    /* Plans for this goal, wanted or not. By default, for the wanted, unmet goal of highest priority that has a
     * plan. */
    ploy_name goal;
    /* As in `ploy_agent_options`. By default, the agent's. */
    uint64_t max_nodes;
    double weight;
    /* For a `goal` of a thing type, the thing whose goal it is. Stored plus one, so that 0 is PLOY_NO_THING. */
    uint64_t goal_thing_plus_one;
} ploy_query;

typedef int32_t ploy_plan_status;
enum { PLOY_PLAN_FOUND = 0, PLOY_PLAN_NO_PLAN = 1, PLOY_PLAN_OUT_OF_BUDGET = 2, PLOY_PLAN_APPROXIMATE = 3 };

typedef struct ploy_step {
    ploy_name action;
    /* All that the step costs, and the parts of that which are travel and waiting for a cooldown or for room. */
    double cost;
    double travel;
    double wait;
    /* What it is done to, or PLOY_NO_THING. */
    uint64_t thing;
} ploy_step;

typedef struct ploy_plan {
    uint32_t size;
    ploy_plan_status status;
    ploy_name goal;
    double cost;
    uint64_t expanded;
    /* Lent until the next plan is found. */
    const ploy_step* steps;
    uint32_t step_count;
    /* No plan costs less. It is under `cost` where the status is PLOY_PLAN_APPROXIMATE. */
    double lower_bound;
    /* The thing whose goal it is, or PLOY_NO_THING. */
    uint64_t goal_thing;
} ploy_plan;

typedef int32_t ploy_line_kind;
enum {
    /* Where `goal` stands. */
    PLOY_LINE_GOAL = 0,
    /* A step on the way down from a goal or an action to what stops it. */
    PLOY_LINE_REASON = 1,
    /* A reason that is a root cause. */
    PLOY_LINE_BLOCKER = 2,
    /* One of a set of changes, each to a `fact`, that together give `goal` a plan. */
    PLOY_LINE_REMEDY = 3,
    /* Why `action` is or is not in the plan. */
    PLOY_LINE_ANSWER = 4
};

/* One line of an explanation. Names are null where it is about none. */
typedef struct ploy_line {
    uint32_t size;
    ploy_line_kind kind;
    ploy_name goal;
    ploy_name action;
    ploy_name fact;
    /* Lasts as long as the explanation. */
    const char* text;
    /* It explains the nearest line before it that is less deep. */
    uint32_t depth;
    /* The one thing that it is about, or PLOY_NO_THING. */
    uint64_t thing;
} ploy_line;

/* That there is no plan is an answer, not a failure. */
PLOY_API ploy_result ploy_agent_find_plan(ploy_context* context, ploy_agent agent, const ploy_query* query,
                                          ploy_plan* plan);
/* Where each goal stands, and for those that have no plan, why not and what would give them one. */
PLOY_API ploy_result ploy_agent_explain(ploy_context* context, ploy_agent agent, const ploy_query* query,
                                        ploy_explanation* created);
/* Why the plan does not use an action. */
PLOY_API ploy_result ploy_agent_why_not(ploy_context* context, ploy_agent agent, const ploy_query* query,
                                        ploy_name action, ploy_explanation* created);
/* Why the plan does not use the action on this thing. `action` may be null, to ask about all that can be done to it. */
PLOY_API ploy_result ploy_agent_why_not_on(ploy_context* context, ploy_agent agent, const ploy_query* query,
                                           ploy_name action, uint64_t thing, ploy_explanation* created);

/* All its lines, indented by depth. The text lasts as long as the explanation. */
PLOY_API ploy_result ploy_explanation_get_text(ploy_context* context, ploy_explanation explanation, const char** text);
PLOY_API ploy_result ploy_explanation_get_line_count(ploy_context* context, ploy_explanation explanation,
                                                     uint32_t* count);
PLOY_API ploy_result ploy_explanation_get_line(ploy_context* context, ploy_explanation explanation, uint32_t index,
                                               ploy_line* line);
PLOY_API ploy_result ploy_explanation_destroy(ploy_context* context, ploy_explanation explanation);

#ifdef __cplusplus
}
#endif

#endif
