/* Agents: their lives, facts and parts, and ticking them alone or many under one budget. */
#ifndef PLOY_C_AGENT_H
#define PLOY_C_AGENT_H

#include "ploy/c/file.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A thing is the game's own id for an object in its world. Any number but this one will do, 0 included. */
#define PLOY_NO_THING UINT64_MAX

typedef struct ploy_agent {
    uint64_t id;
} ploy_agent;

/* Ticks many agents under one search budget, and keeps their claims from clashing. */
typedef struct ploy_scheduler {
    uint64_t id;
} ploy_scheduler;

/* What decides which action runs. */
typedef int32_t ploy_controller_kind;
enum {
    PLOY_CONTROLLER_PLANNER = 0,
    PLOY_CONTROLLER_PRIORITY = 1,
    PLOY_CONTROLLER_PLAYER = 2,
    PLOY_CONTROLLER_GAME = 3
};

typedef int32_t ploy_fact_type;
enum { PLOY_FACT_BOOL = 0, PLOY_FACT_ENUM = 1, PLOY_FACT_INT = 2, PLOY_FACT_FLOAT = 3 };

/* Where a goal stood when the agent last chose. */
typedef int32_t ploy_goal_status;
enum {
    PLOY_GOAL_DISABLED = 0,
    PLOY_GOAL_UNWANTED = 1,
    PLOY_GOAL_MET = 2,
    PLOY_GOAL_CURRENT = 3,
    /* Wanted and unmet, but outranked or not yet searched for. */
    PLOY_GOAL_WAITING = 4,
    PLOY_GOAL_NO_PLAN = 5,
    PLOY_GOAL_OUT_OF_BUDGET = 6
};

typedef int32_t ploy_list;
enum {
    PLOY_LIST_FACTS = 0,
    PLOY_LIST_ACTIONS = 1,
    PLOY_LIST_GOALS = 2,
    PLOY_LIST_SLOTS = 3,
    /* The steps that remain of its plan, beginning with the one that runs or waits. */
    PLOY_LIST_STEPS = 4,
    /* With the tags of `nearest` targets. A type's facts, actions and goals are in their lists once, as `mine.dig`. */
    PLOY_LIST_THING_TYPES = 5
};

/* What an agent is doing. A name is null where there is none. */
typedef struct ploy_agent_info {
    uint32_t size;
    ploy_controller_kind controller;
    ploy_name goal;
    ploy_name action;
    /* Seconds that the action has run for. */
    double elapsed;
    /* The sum of its time steps. */
    double time;
    /* Running totals, for profiling. */
    uint64_t searches;
    uint64_t nodes;
    bool active;
    /* A search is paused, or waiting for budget. */
    bool thinking;
    /* Its plan was taken without proof that it is a cheapest one. */
    bool plan_is_approximate;
    /* It is looking for a cheaper plan while it follows that one. */
    bool refining;
    /* Its own, and those of its goal and its action. Each is PLOY_NO_THING where there is none. */
    uint64_t thing;
    uint64_t goal_thing;
    uint64_t action_thing;
} ploy_agent_info;

typedef struct ploy_fact_info {
    uint32_t size;
    ploy_fact_type type;
    /* Infinite where open. */
    double min;
    double max;
    /* False for formulas, stats and counts. */
    bool writable;
} ploy_fact_info;

typedef struct ploy_slot_info {
    uint32_t size;
    /* Null for an empty slot. */
    ploy_name part;
    ploy_name state;
    double health;
    double max_health;
} ploy_slot_info;

typedef struct ploy_scheduler_info {
    uint32_t size;
    /* Agents whose search is paused or has not had its turn. */
    uint32_t waiting;
    /* What the last tick searched. */
    uint64_t nodes;
    /* The memory that is spoken for by paused searches. */
    uint64_t search_bytes;
} ploy_scheduler_info;

/* `agent_data` is the game's own, and is handed to this agent's callbacks. */
PLOY_API ploy_result ploy_agent_create(ploy_context* context, ploy_blueprint blueprint, void* agent_data,
                                       ploy_agent* created);
/* A snapshot that goes on as the original would, in mid-action, and with the same callbacks. */
PLOY_API ploy_result ploy_agent_copy(ploy_context* context, ploy_agent agent, void* agent_data, ploy_agent* created);
/* Cancels what runs. The handle is stale at once, except inside that last `stop`. From inside a tick, the `stop` and
 * then `destroyed` come later, before the outermost call returns. */
PLOY_API ploy_result ploy_agent_destroy(ploy_context* context, ploy_agent agent);

/* Watches the running action, decides, and runs an action for `dt` seconds. Refused inside the agent's own tick.
 * If `resolve` gives a position that is not finite it fails, but after ticking with that target missing. */
PLOY_API ploy_result ploy_agent_tick(ploy_context* context, ploy_agent agent, double dt);
/* Cancels what runs, even if it is uninterruptible, and drops the plan. Like a tick, it replaces the events. */
PLOY_API ploy_result ploy_agent_halt(ploy_context* context, ploy_agent agent);
/* An inactive agent cancels what it runs and starts nothing. */
PLOY_API ploy_result ploy_agent_set_active(ploy_context* context, ploy_agent agent, bool active);
/* For level of detail: in the middle of an action it looks for targets and weighs its goals only once in so many ticks,
 * from 1 to 255. Agents with consecutive `offset`s take turns. */
PLOY_API ploy_result ploy_agent_set_think_interval(ploy_context* context, ploy_agent agent, int32_t ticks,
                                                   uint32_t offset);
/* Whether it will not think in its next tick, so that the game need not sense for it. */
PLOY_API ploy_result ploy_agent_is_resting(ploy_context* context, ploy_agent agent, bool* resting);
PLOY_API ploy_result ploy_agent_get_info(ploy_context* context, ploy_agent agent, ploy_agent_info* info);
/* Of its facts, health, timers, targets, plan and action. The same on every platform. */
PLOY_API ploy_result ploy_agent_get_hash(ploy_context* context, ploy_agent agent, uint64_t* hash);
/* Writes as many names as fit. `count` is how many there are, which may be more. */
PLOY_API ploy_result ploy_agent_list(ploy_context* context, ploy_agent agent, ploy_list list, ploy_name* names,
                                     uint32_t capacity, uint32_t* count);

/* Facts. A number is an int or a float, and a slot is an enum of its part's states. */
PLOY_API ploy_result ploy_agent_get_fact_info(ploy_context* context, ploy_agent agent, ploy_name fact,
                                              ploy_fact_info* info);
PLOY_API ploy_result ploy_agent_get_bool(ploy_context* context, ploy_agent agent, ploy_name fact, bool* value);
PLOY_API ploy_result ploy_agent_set_bool(ploy_context* context, ploy_agent agent, ploy_name fact, bool value);
PLOY_API ploy_result ploy_agent_get_number(ploy_context* context, ploy_agent agent, ploy_name fact, double* value);
PLOY_API ploy_result ploy_agent_set_number(ploy_context* context, ploy_agent agent, ploy_name fact, double value);
PLOY_API ploy_result ploy_agent_get_enum(ploy_context* context, ploy_agent agent, ploy_name fact, ploy_name* value);
PLOY_API ploy_result ploy_agent_set_enum(ploy_context* context, ploy_agent agent, ploy_name fact, ploy_name value);

/* Parts. Amounts are in health, finite and not negative. */
PLOY_API ploy_result ploy_agent_get_slot_info(ploy_context* context, ploy_agent agent, ploy_name slot,
                                              ploy_slot_info* info);
PLOY_API ploy_result ploy_agent_damage(ploy_context* context, ploy_agent agent, ploy_name slot, double amount);
PLOY_API ploy_result ploy_agent_repair(ploy_context* context, ploy_agent agent, ploy_name slot, double amount);
/* Puts another of the file's parts in the slot; the null name empties it. Inside a tick it happens as that ends. */
PLOY_API ploy_result ploy_agent_fit_part(ploy_context* context, ploy_agent agent, ploy_name slot, ploy_name part);

/* One agent's changes to its actions and goals. A cost or a priority becomes `scale` times the file's plus `extra`. */
PLOY_API ploy_result ploy_agent_enable_action(ploy_context* context, ploy_agent agent, ploy_name action, bool enabled);
PLOY_API ploy_result ploy_agent_enable_goal(ploy_context* context, ploy_agent agent, ploy_name goal, bool enabled);
PLOY_API ploy_result ploy_agent_reweight_action(ploy_context* context, ploy_agent agent, ploy_name action, double scale,
                                                double extra);
PLOY_API ploy_result ploy_agent_reweight_goal(ploy_context* context, ploy_agent agent, ploy_name goal, double scale,
                                              double extra);
/* Searches again in the next tick. */
PLOY_API ploy_result ploy_agent_reconsider(ploy_context* context, ploy_agent agent);
PLOY_API ploy_result ploy_agent_get_goal_status(ploy_context* context, ploy_agent agent, ploy_name goal,
                                                ploy_goal_status* status);
PLOY_API ploy_result ploy_agent_get_cooldown(ploy_context* context, ploy_agent agent, ploy_name action,
                                             double* seconds);

PLOY_API ploy_result ploy_agent_set_controller(ploy_context* context, ploy_agent agent,
                                               ploy_controller_kind controller);
/* Under the player controller, starts the action as soon as it can. */
PLOY_API ploy_result ploy_agent_request(ploy_context* context, ploy_agent agent, ploy_name action);
/* Under the player controller, cancels the running action in the next tick if it is interruptible. */
PLOY_API ploy_result ploy_agent_request_cancel(ploy_context* context, ploy_agent agent);

/* `nodes_per_tick` is the search budget of all its agents together; from 1 up, and 20,000 is a fair start. */
PLOY_API ploy_result ploy_scheduler_create(ploy_context* context, uint64_t nodes_per_tick, ploy_scheduler* created);
PLOY_API ploy_result ploy_scheduler_destroy(ploy_context* context, ploy_scheduler scheduler);
PLOY_API ploy_result ploy_scheduler_set_nodes_per_tick(ploy_context* context, ploy_scheduler scheduler,
                                                       uint64_t nodes_per_tick);
/* The memory for all its agents' paused searches; from 1 MiB up, and 48 MiB at first. */
PLOY_API ploy_result ploy_scheduler_set_search_bytes(ploy_context* context, ploy_scheduler scheduler, uint64_t bytes);
/* Callbacks run on this thread, in the agents' order. Null handles are skipped; a stale one refuses the whole tick.
 * An agent that is listed twice, or whose callback gives a bad value, makes it fail, but after ticking the rest. */
PLOY_API ploy_result ploy_scheduler_tick(ploy_context* context, ploy_scheduler scheduler, const ploy_agent* agents,
                                         uint32_t count, double dt);
PLOY_API ploy_result ploy_scheduler_get_info(ploy_context* context, ploy_scheduler scheduler,
                                             ploy_scheduler_info* info);

#ifdef __cplusplus
}
#endif

#endif
