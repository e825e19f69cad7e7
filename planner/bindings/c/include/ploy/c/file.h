/* Loading and reloading files, and the blueprints from which agents are made. */
#ifndef PLOY_C_FILE_H
#define PLOY_C_FILE_H

#include "ploy/c/context.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A `.ploy.json` file with all that it includes. */
typedef struct ploy_file {
    uint64_t id;
} ploy_file;

/* One of a file's agents, with the callbacks and options that the agents made from it start with. */
typedef struct ploy_blueprint {
    uint64_t id;
} ploy_blueprint;

/* A file's bytes. `path` is for messages, and is what an `include` finds it by. */
typedef struct ploy_source {
    const char* path;
    const void* bytes;
    size_t byte_count;
} ploy_source;

/* How much an agent thinks. */
typedef struct ploy_agent_options {
    uint32_t size;
    /* The most that `ploy_agent_tick` searches in one tick; from 1 up. A scheduler has its own budget instead. */
    uint64_t nodes_per_tick;
    /* After this many nodes a search settles for its best plan, or is out of budget; from 1 up. */
    uint64_t max_nodes;
    /* Plans cost at most this many times the cheapest; from 1 up. */
    double weight;
    /* The least seconds between searches that only a moving target or a drifting float causes. */
    double drift_interval;
    /* The least seconds before a goal that ran out of budget is tried again. */
    double out_of_budget_interval;
    /* Seconds for which a failed action is avoided, unless the file says. */
    double backoff;
    /* Waits until a search has ended, in place of starting on the best plan so far. */
    bool wait_for_cheapest;
} ploy_agent_options;

/* The message of a failure lists every mistake, each as FILE:LINE:COLUMN: cause. */
PLOY_API ploy_result ploy_file_load(ploy_context* context, const char* path, ploy_file* created);
/* Loads the first source. The others are the files that it may include. None is needed afterwards. */
PLOY_API ploy_result ploy_file_load_memory(ploy_context* context, const ploy_source* sources, uint32_t count,
                                           ploy_file* created);
/* Moves the file's blueprints, agents and things to its new contents. Agents keep their facts, parts, callbacks and
 * running actions. If the new contents are wrong, all goes on as it was. So too if they have a `do` with nothing bound
 * to it, for an agent or a blueprint that had none such, or if they lack an action or a strategy that is bound. */
PLOY_API ploy_result ploy_file_reload(ploy_context* context, ploy_file file, const char* path);
PLOY_API ploy_result ploy_file_reload_memory(ploy_context* context, ploy_file file, const ploy_source* sources,
                                             uint32_t count);
/* Its blueprints and agents live on. */
PLOY_API ploy_result ploy_file_destroy(ploy_context* context, ploy_file file);

/* `agent_name` may be null, for the file's first agent. */
PLOY_API ploy_result ploy_blueprint_create(ploy_context* context, ploy_file file, const char* agent_name,
                                           ploy_blueprint* created);
/* Its agents live on. */
PLOY_API ploy_result ploy_blueprint_destroy(ploy_context* context, ploy_blueprint blueprint);
PLOY_API ploy_result ploy_blueprint_get_options(ploy_context* context, ploy_blueprint blueprint,
                                                ploy_agent_options* options);
/* For the agents that are made from now on. */
PLOY_API ploy_result ploy_blueprint_set_options(ploy_context* context, ploy_blueprint blueprint,
                                                const ploy_agent_options* options);
/* Making a blueprint spends up to about a second on the tables that speed its searches up. For a file so large that
 * some are left, this builds those now, and not when their goals are first searched for. */
PLOY_API ploy_result ploy_blueprint_prepare(ploy_context* context, ploy_blueprint blueprint);

#ifdef __cplusplus
}
#endif

#endif
