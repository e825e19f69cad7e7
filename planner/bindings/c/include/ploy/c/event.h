/* What happened to an agent in its last tick, after what the game caused just before it. */
#ifndef PLOY_C_EVENT_H
#define PLOY_C_EVENT_H

#include "ploy/c/agent.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t ploy_event_kind;
enum {
    /* There is a new plan for `goal`, with `steps`. */
    PLOY_EVENT_PLAN = 0,
    /* No wanted, unmet goal has a plan; `goal` is the highest. */
    PLOY_EVENT_NO_PLAN = 1,
    PLOY_EVENT_START = 2,
    PLOY_EVENT_FINISH = 3,
    PLOY_EVENT_FAIL = 4,
    PLOY_EVENT_CANCEL = 5,
    /* `slot` has entered `state`. */
    PLOY_EVENT_PART = 6,
    PLOY_EVENT_COMMIT = 7,
    /* `action` has reached its `max_tries`. */
    PLOY_EVENT_GIVE_UP = 8,
    /* `goal` has no plan, so the agent works on a lower one. */
    PLOY_EVENT_PASSED_OVER = 9,
    PLOY_EVENT_IDLE = 10,
    /* A warning: working on `goal` keeps un-meeting `other_goal`. */
    PLOY_EVENT_LOOP = 11,
    /* A warning: a search skipped `action` because its arithmetic went wrong. */
    PLOY_EVENT_FAULT = 12,
    /* A part was fitted, or the file was reloaded. */
    PLOY_EVENT_REBUILT = 13,
    /* A warning: a call about this agent was refused. `ploy_agent_describe_event` says why. */
    PLOY_EVENT_REFUSED = 14,
    /* A search has found no better plan for `goal` than the one that the agent has. */
    PLOY_EVENT_CONFIRM = 15,
    /* The agent works on `goal` too, with the channels that are free. */
    PLOY_EVENT_PLAN_BESIDE = 16,
    PLOY_EVENT_SUSPECT = 17,
    PLOY_EVENT_NOTICE = 18,
    PLOY_EVENT_FORGET = 19
};

typedef int32_t ploy_cause;
enum {
    PLOY_CAUSE_NONE = 0,
    PLOY_CAUSE_STRATEGY_FAILED = 1,
    PLOY_CAUSE_NO_STRATEGY = 2,
    PLOY_CAUSE_TIMEOUT = 3,
    PLOY_CAUSE_WHILE_FAILED = 4,
    PLOY_CAUSE_PART_DISABLED = 5,
    PLOY_CAUSE_WITHDRAWN = 6,
    PLOY_CAUSE_TARGET_LOST = 7,
    PLOY_CAUSE_EFFECTS_IMPOSSIBLE = 8,
    PLOY_CAUSE_REPLACED = 9,
    PLOY_CAUSE_GOAL_MET = 10,
    PLOY_CAUSE_GOAL_DROPPED = 11,
    PLOY_CAUSE_HALTED = 12,
    PLOY_CAUSE_UNREACHABLE = 13,
    PLOY_CAUSE_OUT_OF_BUDGET = 14,
    PLOY_CAUSE_UNDEFINED = 15,
    PLOY_CAUSE_NEGATIVE_COST = 16,
    PLOY_CAUSE_OUT_OF_REACH = 17,
    PLOY_CAUSE_NO_PROGRESS = 18,
    PLOY_CAUSE_NO_PATH = 19,
    PLOY_CAUSE_APPROXIMATE = 20,
    PLOY_CAUSE_THING_CHANGED = 21,
    PLOY_CAUSE_NO_ROOM = 22,
    PLOY_CAUSE_CLAIMED = 23,
    PLOY_CAUSE_TAKEN = 24,
    PLOY_CAUSE_OUTBID = 25,
    PLOY_CAUSE_SEEN = 26,
    PLOY_CAUSE_HEARD = 27,
    PLOY_CAUSE_TOLD = 28
};

/* What caused a search. */
typedef int32_t ploy_trigger;
enum {
    PLOY_TRIGGER_NONE = 0,
    /* The goal has come to the top, or its last plan has ended. */
    PLOY_TRIGGER_GOAL = 1,
    PLOY_TRIGGER_FACTS = 2,
    PLOY_TRIGGER_THINGS = 3,
    PLOY_TRIGGER_TARGET = 4,
    PLOY_TRIGGER_CLAIM = 5,
    /* An action has ended other than as planned, or has become usable or unusable. */
    PLOY_TRIGGER_ACTION = 6,
    /* Something has moved, or a float has changed. */
    PLOY_TRIGGER_DRIFT = 7,
    PLOY_TRIGGER_GAME = 8
};

/* Names that its kind does not use are null, and things are PLOY_NO_THING. */
typedef struct ploy_event {
    uint32_t size;
    ploy_event_kind kind;
    ploy_cause cause;
    uint32_t step_count;
    ploy_name action;
    ploy_name goal;
    ploy_name other_goal;
    ploy_name slot;
    ploy_name state;
    /* Lent until the next event is read. */
    const ploy_name* steps;
    /* One for each step, and lent as long. */
    const uint64_t* step_things;
    /* That of its action or, if it has none, of its goal. */
    uint64_t thing;
    /* For PLOY_CAUSE_CLAIMED and PLOY_CAUSE_NO_ROOM: what is claimed, and the own thing of an agent that holds it. */
    uint64_t claimed;
    uint64_t holder;
    /* For the events that follow a search. */
    ploy_trigger trigger;
} ploy_event;

PLOY_API ploy_result ploy_agent_get_event_count(ploy_context* context, ploy_agent agent, uint32_t* count);
PLOY_API ploy_result ploy_agent_get_event(ploy_context* context, ploy_agent agent, uint32_t index, ploy_event* event);
/* Lends the event in a designer's words, such as "cancels `walk`: its part no longer enables it". */
PLOY_API ploy_result ploy_agent_describe_event(ploy_context* context, ploy_agent agent, uint32_t index,
                                               const char** text);

#ifdef __cplusplus
}
#endif

#endif
