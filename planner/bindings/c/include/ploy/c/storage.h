/* Saving and restoring agents, and recording them for the editor. */
#ifndef PLOY_C_STORAGE_H
#define PLOY_C_STORAGE_H

#include "ploy/c/agent.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Writes what agents know and decide, tick by tick, as a `.ployrec`. */
typedef struct ploy_recorder {
    uint64_t id;
} ploy_recorder;

/* Takes a recording's next bytes, and says whether it could. While it runs, the context refuses all calls. */
typedef bool (*ploy_write_fn)(const void* bytes, size_t byte_count, void* user_data);

/* Lends versioned bytes that hold the agent as it is, in mid-action. Refused inside the agent's tick. */
PLOY_API ploy_result ploy_agent_save(ploy_context* context, ploy_agent agent, const void** bytes, size_t* byte_count);
/* Makes the agent what was saved, parts included. It keeps its callbacks and options, and none is called:
 * halt it first if what it runs needs its `stop`. Under a changed file it keeps by name what still exists. Bytes that
 * are damaged, or of another agent, are refused, as is a call inside the agent's tick. */
PLOY_API ploy_result ploy_agent_restore(ploy_context* context, ploy_agent agent, const void* bytes, size_t byte_count);
/* Lends what the agent's last restore found in the save and not in the file, one line each. It is empty if nothing. */
PLOY_API ploy_result ploy_agent_get_restore_warnings(ploy_context* context, ploy_agent agent, const char** text);

/* Replaces the file. A crash loses only the last tick. */
PLOY_API ploy_result ploy_recorder_create_file(ploy_context* context, const char* path, ploy_recorder* created);
PLOY_API ploy_result ploy_recorder_create(ploy_context* context, ploy_write_fn write, void* user_data,
                                          ploy_recorder* created);
/* Finishes the recording. If that cannot be written it fails, and the recorder is destroyed all the same. */
PLOY_API ploy_result ploy_recorder_destroy(ploy_context* context, ploy_recorder recorder);
/* Records the agent until it is removed or destroyed. `name` and `team` are only shown, and `team` may be null. */
PLOY_API ploy_result ploy_recorder_add(ploy_context* context, ploy_recorder recorder, ploy_agent agent,
                                       const char* name, const char* team);
PLOY_API ploy_result ploy_recorder_remove(ploy_context* context, ploy_recorder recorder, ploy_agent agent);
/* Adds a line to the agent's events, worded to follow its name: "is hit by the player". */
PLOY_API ploy_result ploy_recorder_note(ploy_context* context, ploy_recorder recorder, ploy_agent agent,
                                        const char* text);
/* Call it after each tick of the game, which lasted `dt` seconds. It writes the agents that have ticked. */
PLOY_API ploy_result ploy_recorder_end_tick(ploy_context* context, ploy_recorder recorder, double dt);

#ifdef __cplusplus
}
#endif

#endif
