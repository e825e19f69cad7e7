/* The things of a world, among which plans choose. The game knows each by a number of its own: any but PLOY_NO_THING.
 * A number that names no thing gives PLOY_ERROR_STALE_HANDLE. */
#ifndef PLOY_C_THINGS_H
#define PLOY_C_THINGS_H

#include "ploy/c/action.h"
#include "ploy/c/storage.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One world's things, which any number of agents share. Each has a type, a position and its type's facts. */
typedef struct ploy_things {
    uint64_t id;
} ploy_things;

typedef struct ploy_thing_info {
    uint32_t size;
    ploy_vec3 position;
    ploy_name type;
} ploy_thing_info;

/* The length of the shortest way, which is the same in both directions, or infinity if there is none. It is called on
 * any thread that searches, but on one at a time. While it runs, the context refuses all calls. */
typedef double (*ploy_distance_fn)(const ploy_vec3* start, const ploy_vec3* end, void* user_data);

/* With no things yet. Reloading the file moves them to its new contents, keeping by name what still exists. */
PLOY_API ploy_result ploy_things_create(ploy_context* context, ploy_file file, ploy_things* created);
/* A snapshot, with the same distance function. */
PLOY_API ploy_result ploy_things_copy(ploy_context* context, ploy_things things, ploy_things* created);
/* Agents that had them go on with none. */
PLOY_API ploy_result ploy_things_destroy(ploy_context* context, ploy_things things);

/* `type` is a thing type, or the tag of a `nearest` target. Facts start as the type says. `name` is for people, and may
 * be null. A number that is in use is refused, as is any thing past the millionth. */
PLOY_API ploy_result ploy_things_add(ploy_context* context, ploy_things things, uint64_t thing, ploy_name type,
                                     ploy_vec3 position, const char* name);
PLOY_API ploy_result ploy_things_move(ploy_context* context, ploy_things things, uint64_t thing, ploy_vec3 position);
PLOY_API ploy_result ploy_things_remove(ploy_context* context, ploy_things things, uint64_t thing);
PLOY_API ploy_result ploy_things_contains(ploy_context* context, ploy_things things, uint64_t thing, bool* contained);
PLOY_API ploy_result ploy_things_get_info(ploy_context* context, ploy_things things, uint64_t thing,
                                          ploy_thing_info* info);
/* Lends the name that it was given, or else such as `mine#12`. */
PLOY_API ploy_result ploy_things_get_name(ploy_context* context, ploy_things things, uint64_t thing, const char** text);
/* Writes as many as fit, in the order of adding. `count` is how many there are. `type` may be null, for all. */
PLOY_API ploy_result ploy_things_list(ploy_context* context, ploy_things things, ploy_name type, uint64_t* listed,
                                      uint32_t capacity, uint32_t* count);

/* A fact is named as in its type, `ore`, or in full, `mine.ore`. */
PLOY_API ploy_result ploy_things_get_bool(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                          bool* value);
PLOY_API ploy_result ploy_things_set_bool(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                          bool value);
PLOY_API ploy_result ploy_things_get_number(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                            double* value);
PLOY_API ploy_result ploy_things_set_number(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                            double value);
PLOY_API ploy_result ploy_things_get_enum(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                          ploy_name* value);
PLOY_API ploy_result ploy_things_set_enum(ploy_context* context, ploy_things things, uint64_t thing, ploy_name fact,
                                          ploy_name value);

/* Answers are kept, so call this again whenever a door opens or shuts; agents then plan again. `distance` may be null,
 * for straight lines. The function that it replaces is not called again, nor is that of things that are destroyed. */
PLOY_API ploy_result ploy_things_set_distances(ploy_context* context, ploy_things things, ploy_distance_fn distance,
                                               void* user_data);

/* Of their types, positions and facts. The same on every platform. */
PLOY_API ploy_result ploy_things_get_hash(ploy_context* context, ploy_things things, uint64_t* hash);
/* As for an agent. Save them between the same two ticks as their agents. */
PLOY_API ploy_result ploy_things_save(ploy_context* context, ploy_things things, const void** bytes,
                                      size_t* byte_count);
/* They keep their distance function. Under a changed file they keep by name what still exists. */
PLOY_API ploy_result ploy_things_restore(ploy_context* context, ploy_things things, const void* bytes,
                                         size_t byte_count);
/* Lends what their last restore or reload had to drop, one line each. It is empty if nothing. */
PLOY_API ploy_result ploy_things_get_warnings(ploy_context* context, ploy_things things, const char** text);

/* The agent ticks, plans and explains among these from now on, as do its copies. `things` may be null. */
PLOY_API ploy_result ploy_agent_set_things(ploy_context* context, ploy_agent agent, ploy_things things);
/* Each of its ticks gives these to its agents. If `things` is null, it gives them those that any of them has, and
 * refuses to tick agents that have different ones. */
PLOY_API ploy_result ploy_scheduler_set_things(ploy_context* context, ploy_scheduler scheduler, ploy_things things);
/* `ploy_recorder_end_tick` writes what has changed among these. `things` may be null. */
PLOY_API ploy_result ploy_recorder_set_things(ploy_context* context, ploy_recorder recorder, ploy_things things);

/* The game's number for the agent itself, which events give as a `holder`. It is PLOY_NO_THING at first, and is copied
 * and saved. If the file says that the agent `is` a thing, each tick keeps that thing at its position and in line with
 * its facts, and adds it if it is not there. The game removes it. */
PLOY_API ploy_result ploy_agent_set_thing(ploy_context* context, ploy_agent agent, uint64_t thing);
/* An agent starts by knowing of all the things that its file allows. This forgets what `ploy_agent_know` has said. */
PLOY_API ploy_result ploy_agent_know_all(ploy_context* context, ploy_agent agent, bool known);
PLOY_API ploy_result ploy_agent_know(ploy_context* context, ploy_agent agent, uint64_t thing, bool known);
/* As `ploy_agent_list`: for each of PLOY_LIST_STEPS, its thing or PLOY_NO_THING. */
PLOY_API ploy_result ploy_agent_list_step_things(ploy_context* context, ploy_agent agent, uint64_t* listed,
                                                 uint32_t capacity, uint32_t* count);
/* The thing type that has this item of PLOY_LIST_FACTS, PLOY_LIST_ACTIONS or PLOY_LIST_GOALS, such as `mine` for
 * `mine.dig`. It is the null name for the agent's own. */
PLOY_API ploy_result ploy_agent_get_thing_type(ploy_context* context, ploy_agent agent, ploy_list list, ploy_name item,
                                               ploy_name* type);
/* As `ploy_agent_request` and `ploy_agent_start_action`, which take the nearest thing that will do. */
PLOY_API ploy_result ploy_agent_request_on(ploy_context* context, ploy_agent agent, ploy_name action, uint64_t thing);
PLOY_API ploy_result ploy_agent_start_action_on(ploy_context* context, ploy_agent agent, ploy_name action,
                                                uint64_t thing, bool* started);

#ifdef __cplusplus
}
#endif

#endif
