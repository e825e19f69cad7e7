/* The code of the game behind an agent: what runs its actions, and what tells it where things are.
 * A callback may call any function but `ploy_context_destroy`, and must return: no `longjmp`. */
#ifndef PLOY_C_ACTION_H
#define PLOY_C_ACTION_H

#include "ploy/c/event.h"

#ifdef __cplusplus
extern "C" {
#endif

/* The size of `ploy_action_call.state`. */
#define PLOY_STATE_BYTES 64

typedef int32_t ploy_progress;
enum {
    /* It goes on, until the action's `duration` if it has one. */
    PLOY_RUNNING = 0,
    /* It goes on, and this tick does not count towards `duration`. `"interruptible": false` does not hold. */
    PLOY_UNDERWAY = 1,
    PLOY_DONE = 2,
    /* Any value that is not listed here counts as this too. */
    PLOY_FAILED = 3
};

typedef int32_t ploy_ending;
enum { PLOY_ENDING_FINISHED = 0, PLOY_ENDING_FAILED = 1, PLOY_ENDING_CANCELLED = 2 };

typedef int32_t ploy_target_status;
enum {
    /* Its actions apply, and cost no travel. */
    PLOY_TARGET_UNKNOWN = 0,
    PLOY_TARGET_AT_POSITION = 1,
    /* Its actions do not apply. */
    PLOY_TARGET_MISSING = 2,
    /* As missing, but events say that the agent cannot get there. */
    PLOY_TARGET_OUT_OF_REACH = 3
};

/* Whose parameters are meant. */
typedef int32_t ploy_role;
enum {
    /* The `do` of the action that is the owner, or for the null name the agent's `idle`. */
    PLOY_ROLE_STRATEGY = 0,
    /* The `target` of an action. */
    PLOY_ROLE_TARGET = 1,
    /* The `sense` of a fact. */
    PLOY_ROLE_SENSE = 2
};

/* Where an action happens. All zeros is an unknown target with no thing. */
typedef struct ploy_target {
    /* Stored plus one, so that 0 is PLOY_NO_THING: see `ploy_target_at` and `ploy_target_thing`. A claim is on the
     * thing or, without one, on the position. */
    uint64_t thing_plus_one;
    ploy_vec3 position;
    ploy_target_status status;
} ploy_target;

/* `thing` may be PLOY_NO_THING. */
static inline ploy_target ploy_target_at(ploy_vec3 position, uint64_t thing) {
    const ploy_target target = {thing + 1, position, PLOY_TARGET_AT_POSITION};
    return target;
}

/* PLOY_NO_THING if it has none. */
static inline uint64_t ploy_target_thing(ploy_target target) { return target.thing_plus_one - 1; }

/* What a strategy is told. It lasts until the callback returns. */
typedef struct ploy_action_call {
    uint32_t size;
    /* Whether the action's effects have been applied. */
    bool committed;
    ploy_agent agent;
    /* Null for the agent's `idle`. */
    ploy_name action;
    /* What the action's `do` names; null if it has none. */
    ploy_name strategy;
    double dt;
    /* Seconds that the action has run for, before this tick. */
    double elapsed;
    ploy_target target;
    ploy_context* context;
    /* From the `ploy_strategy`, and from `ploy_agent_create`. */
    void* user_data;
    void* agent_data;
    /* PLOY_STATE_BYTES, aligned for a double, that begin as zeros and are copied and saved with the agent. */
    void* state;
    /* What the action is done to, or what its target stands for, or PLOY_NO_THING. */
    uint64_t thing;
} ploy_action_call;

/* One of the actions that an agent is running. Only those with `uses` run beside others. */
typedef struct ploy_run_info {
    uint32_t size;
    /* Whether its effects have been applied. */
    bool committed;
    ploy_name action;
    /* What it is done for. Null under a controller other than the planner. */
    ploy_name goal;
    /* Each may be PLOY_NO_THING. */
    uint64_t thing;
    uint64_t goal_thing;
    double elapsed;
} ploy_run_info;

typedef void (*ploy_start_fn)(const ploy_action_call* call);
typedef ploy_progress (*ploy_run_fn)(const ploy_action_call* call);
typedef void (*ploy_stop_fn)(const ploy_action_call* call, ploy_ending ending);

/* The code for an action. Every start gets exactly one stop. Any of the three may be null; without `run`, the action
 * lasts for its `duration`. */
typedef struct ploy_strategy {
    uint32_t size;
    ploy_start_fn start;
    ploy_run_fn run;
    ploy_stop_fn stop;
    void* user_data;
} ploy_strategy;

/* An agent's question about one of its targets. */
typedef struct ploy_target_request {
    uint32_t size;
    /* The agent is acting on this thing or has claimed it: say where it is now or that it is missing, and do not
     * choose another, which would cancel the action. */
    bool keep;
    ploy_agent agent;
    /* The target's `kind` in the file, and the first action that has it. */
    ploy_name kind;
    ploy_name action;
    ploy_context* context;
    void* agent_data;
} ploy_target_request;

/* `target` holds the last answer. */
typedef void (*ploy_resolve_fn)(const ploy_target_request* request, ploy_target* target);
typedef void (*ploy_agent_fn)(ploy_context* context, ploy_agent agent, void* agent_data);

/* Any may be null. */
typedef struct ploy_agent_callbacks {
    uint32_t size;
    /* Asked each tick about each target, in place of `ploy_agent_set_target`. */
    ploy_resolve_fn resolve;
    /* Called each tick under PLOY_CONTROLLER_GAME, to call `ploy_agent_start_action` or `ploy_agent_cancel_action`. */
    ploy_agent_fn control;
    /* The last call about an agent, after which its `agent_data` may be freed. The handle is already stale. */
    ploy_agent_fn destroyed;
} ploy_agent_callbacks;

/* Binds the action of this name or, if there is none, every `do` and `idle` that names this strategy. It holds for
 * the agents that are made from now on, which share it. */
PLOY_API ploy_result ploy_blueprint_on(ploy_context* context, ploy_blueprint blueprint, ploy_name name,
                                       const ploy_strategy* strategy);
/* Binds a strategy's name, even one that only a part fitted later will use. */
PLOY_API ploy_result ploy_blueprint_on_strategy(ploy_context* context, ploy_blueprint blueprint, ploy_name name,
                                                const ploy_strategy* strategy);
/* Drops the binding of this name, so that a reload may do away with its action or strategy. */
PLOY_API ploy_result ploy_blueprint_off(ploy_context* context, ploy_blueprint blueprint, ploy_name name);
/* Fails, with a list, if any strategy that the agent uses is not bound, or if the blueprint has refused a name or an
 * option. */
PLOY_API ploy_result ploy_blueprint_check(ploy_context* context, ploy_blueprint blueprint);
/* As `ploy_blueprint_on`, for one agent. An action that runs keeps the strategy that it started with. */
PLOY_API ploy_result ploy_agent_on(ploy_context* context, ploy_agent agent, ploy_name name,
                                   const ploy_strategy* strategy);
/* As `ploy_blueprint_off`, for one agent. */
PLOY_API ploy_result ploy_agent_off(ploy_context* context, ploy_agent agent, ploy_name name);
PLOY_API ploy_result ploy_agent_set_callbacks(ploy_context* context, ploy_agent agent,
                                              const ploy_agent_callbacks* callbacks);

/* Inside a strategy: applies the action's effects now rather than on finishing. If `committed` is false, an effect
 * would leave its range, and the deed should not be done. */
PLOY_API ploy_result ploy_agent_commit(ploy_context* context, ploy_agent agent, bool* committed);
/* Inside `run`: the cause for the PLOY_FAILED that it then returns. One of PLOY_CAUSE_NO_PROGRESS, PLOY_CAUSE_NO_PATH,
 * PLOY_CAUSE_TIMEOUT and PLOY_CAUSE_STRATEGY_FAILED. */
PLOY_API ploy_result ploy_agent_set_failure(ploy_context* context, ploy_agent agent, ploy_cause cause);
/* Inside a strategy: whether nothing may cut in on the action from now on, whatever the file says. */
PLOY_API ploy_result ploy_agent_set_locked(ploy_context* context, ploy_agent agent, bool locked);
/* Inside `control`: each says whether it could be done. */
PLOY_API ploy_result ploy_agent_start_action(ploy_context* context, ploy_agent agent, ploy_name action, bool* started);
PLOY_API ploy_result ploy_agent_cancel_action(ploy_context* context, ploy_agent agent, bool* cancelled);
/* As that, for one of several that run. */
PLOY_API ploy_result ploy_agent_cancel_run(ploy_context* context, ploy_agent agent, ploy_name action, bool* cancelled);
/* Inside `resolve`: whether to pass the thing over, because another agent of the same scheduler's tick has claimed
 * it, or this one has lately failed at it. If that leaves nothing, `resolve` is asked again for the claims alone. */
PLOY_API ploy_result ploy_agent_is_taken(ploy_context* context, ploy_agent agent, uint64_t thing, bool* taken);

/* The actions that it is running. The first is the one that `ploy_agent_get_info` gives. */
PLOY_API ploy_result ploy_agent_get_run_count(ploy_context* context, ploy_agent agent, uint32_t* count);
PLOY_API ploy_result ploy_agent_get_run(ploy_context* context, ploy_agent agent, uint32_t index, ploy_run_info* info);

/* A parameter in the file. `fallback` stands in for one that is left out. */
PLOY_API ploy_result ploy_agent_get_number_parameter(ploy_context* context, ploy_agent agent, ploy_role role,
                                                     ploy_name owner, const char* key, double fallback, double* value);
/* Lends text as it is, and any other value as JSON. It is empty for one that is left out. */
PLOY_API ploy_result ploy_agent_get_text_parameter(ploy_context* context, ploy_agent agent, ploy_role role,
                                                   ploy_name owner, const char* key, const char** text);

/* Travel from here to a target is part of a plan's cost. */
PLOY_API ploy_result ploy_agent_set_position(ploy_context* context, ploy_agent agent, ploy_vec3 position);
PLOY_API ploy_result ploy_agent_get_position(ploy_context* context, ploy_agent agent, ploy_vec3* position);
/* `name` is an action, for its target, or else a `kind`, for every target of that kind. */
PLOY_API ploy_result ploy_agent_set_target(ploy_context* context, ploy_agent agent, ploy_name name,
                                           const ploy_target* target);
/* A target that another agent has claimed reads as missing. */
PLOY_API ploy_result ploy_agent_get_target(ploy_context* context, ploy_agent agent, ploy_name name,
                                           ploy_target* target);

#ifdef __cplusplus
}
#endif

#endif
