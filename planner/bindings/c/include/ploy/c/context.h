/* Contexts, errors and names, and the rules that hold for every function:
 *
 * - A call that fails gives a code, leaves a message in the context, and changes nothing, not even its outputs.
 * - No pointer may be null unless its comment says so, except user data and arrays of no elements.
 * - A handle belongs to the context that made it. All zeros is the null handle. Compare handles by `id`.
 * - Zero any struct that has a `size`, then set that to its `sizeof`, whether it is read or written.
 * - Text is UTF-8. Text, bytes and steps that a call lends last until the context next lends the same kind.
 * - A context is for one thread at a time. Contexts share nothing, so each thread may have its own. */
#ifndef PLOY_C_CONTEXT_H
#define PLOY_C_CONTEXT_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define PLOY_API __attribute__((visibility("default")))
#else
#define PLOY_API
#endif

/* Goes up by one with each release that changes this API. */
#define PLOY_API_LEVEL 2

/* Each set of constants is a 32-bit integer type. */
typedef int32_t ploy_result;
enum {
    PLOY_OK = 0,
    /* A pointer, a handle or a name is null. */
    PLOY_ERROR_NULL = 1,
    /* What the handle named has been destroyed. */
    PLOY_ERROR_STALE_HANDLE = 2,
    /* The handle is of another kind, or from another context, or was never one. */
    PLOY_ERROR_WRONG_HANDLE = 3,
    /* The file or the agent has nothing of that name. The message suggests the nearest. */
    PLOY_ERROR_UNKNOWN_NAME = 4,
    /* A value is out of range or of the wrong type, or the call makes no sense at this moment. */
    PLOY_ERROR_INVALID = 5,
    /* A file or saved bytes cannot be read or written, or hold mistakes. */
    PLOY_ERROR_DATA = 6,
    /* The context cannot take this call from inside a callback. */
    PLOY_ERROR_BUSY = 7,
    /* After either of these the call may be half done. Destroying what it was called on is safe. */
    PLOY_ERROR_OUT_OF_MEMORY = 8,
    PLOY_ERROR_EXCEPTION = 9
};

/* Owns everything that a handle can name. */
typedef struct ploy_context ploy_context;

/* The name of a fact, a value, an action, a goal, a slot or anything else, as a number. It serves every agent of the
 * context, and stays right when a part is swapped or a file is reloaded. */
typedef struct ploy_name {
    uint64_t id;
} ploy_name;

typedef struct ploy_vec3 {
    float x;
    float y;
    float z;
} ploy_vec3;

typedef void (*ploy_error_fn)(ploy_result code, const char* message, void* user_data);
typedef void (*ploy_job_fn)(uint32_t index, void* job_data);
/* Calls `job` once for each index below `count`, on any threads and in any order, and returns when all are done. */
typedef void (*ploy_parallel_for_fn)(uint32_t count, ploy_job_fn job, void* job_data, void* user_data);

/* The PLOY_API_LEVEL of the library that is running. */
PLOY_API uint32_t ploy_api_level(void);

/* For a binding that cannot include this header: `api_level` is the PLOY_API_LEVEL that it was written for. */
PLOY_API ploy_result ploy_context_create_for_level(uint32_t api_level, ploy_context** created);

/* Gives PLOY_ERROR_INVALID if this header is not the library's, since their structs and functions may differ. */
static inline ploy_result ploy_context_create(ploy_context** created) {
    return ploy_context_create_for_level(PLOY_API_LEVEL, created);
}
/* Destroys all that the context holds, and calls each agent's `stop` and `destroyed`. It is refused from inside a
 * callback. Afterwards the pointer is like freed memory: using it is the one mistake that cannot be caught. */
PLOY_API ploy_result ploy_context_destroy(ploy_context* context);
/* `callback` hears of every call that fails, before that call returns. It may be null. */
PLOY_API ploy_result ploy_context_on_error(ploy_context* context, ploy_error_fn callback, void* user_data);
/* Lets schedulers, flocks and crowds use the game's threads. Results do not depend on it. While it runs, the context
 * refuses all calls. It may be null. */
PLOY_API ploy_result ploy_context_set_parallel_for(ploy_context* context, ploy_parallel_for_fn parallel_for,
                                                   void* user_data);
/* Why the last call that failed did so. Never null, even for a null context. It lasts until the next failure. */
PLOY_API const char* ploy_error_message(const ploy_context* context);

/* The same text always gives the same name. It hashes the text, so keep the names that every tick uses. On failure it
 * gives the null name. */
PLOY_API ploy_name ploy_intern(ploy_context* context, const char* text);
/* Lasts as long as the context. Empty for the null name and on failure. */
PLOY_API const char* ploy_name_text(ploy_context* context, ploy_name name);

#ifdef __cplusplus
}
#endif

#endif
