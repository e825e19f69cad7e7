/* What an agent with `perception` has seen, heard and been told. The game's own senses feed it. */
#ifndef PLOY_C_MEMORY_H
#define PLOY_C_MEMORY_H

#include "ploy/c/things.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t ploy_sign;
enum { PLOY_SIGN_SEEN = 0, PLOY_SIGN_HEARD = 1, PLOY_SIGN_TOLD = 2 };

/* How something stands to the agent that perceives it. */
typedef int32_t ploy_side;
enum { PLOY_SIDE_NEITHER = 0, PLOY_SIDE_ENEMY = 1, PLOY_SIDE_ALLY = 2 };

/* One sign of something. */
typedef struct ploy_stimulus {
    uint32_t size;
    ploy_vec3 position;
    /* 0 for what has no known maker. All those with one tag share a memory. */
    uint64_t thing_plus_one;
    /* What senses and targets find it by. It may be null. */
    ploy_name tag;
    /* The awareness that it gives in a second of the next tick. */
    double strength;
    ploy_sign how;
    ploy_side side;
    /* It gives all of its strength at once, as a bang does. */
    bool sudden;
} ploy_stimulus;

typedef struct ploy_noise {
    uint32_t size;
    ploy_vec3 position;
    /* Its maker, as in a stimulus. */
    uint64_t thing_plus_one;
    ploy_name tag;
    /* How far away it can be heard in the open. */
    double loudness;
    /* This team takes no notice of it, and to all others its maker is an enemy. 0 for none. */
    uint64_t team_plus_one;
    /* It is made again before each tick, as footsteps are. */
    bool lasting;
} ploy_noise;

typedef struct ploy_memory {
    uint32_t size;
    /* Where the latest sign put it. */
    ploy_vec3 position;
    /* PLOY_NO_THING if it has no known maker. */
    uint64_t thing;
    /* Seconds since that sign. */
    double age;
    /* Both are from 0 to 1. */
    double awareness;
    double confidence;
    ploy_sign how;
    ploy_side side;
    /* Its awareness has reached 1. */
    bool noticed;
} ploy_memory;

/* Awareness, facts and events follow in the agent's next tick. It refuses an agent without `perception`. */
PLOY_API ploy_result ploy_agent_stimulate(ploy_context* context, ploy_agent agent, const ploy_stimulus* stimulus);
/* Lets those of the agents that have `perception` hear it where they are. Null handles are skipped. */
PLOY_API ploy_result ploy_make_noise(ploy_context* context, const ploy_agent* agents, uint32_t count,
                                     const ploy_noise* noise);
/* `walls` gives the number of walls between a noise and a listener, each of which halves its reach. It may be null, for
 * none. While it runs, the context refuses all calls. */
PLOY_API ploy_result ploy_context_set_walls(ploy_context* context, ploy_distance_fn walls, void* user_data);
/* The noises that its actions made in its last tick, without their tags. A scheduler has let its agents hear them. */
PLOY_API ploy_result ploy_agent_get_noise_count(ploy_context* context, ploy_agent agent, uint32_t* count);
PLOY_API ploy_result ploy_agent_get_noise(ploy_context* context, ploy_agent agent, uint32_t index, ploy_noise* noise);
/* Passes on all that the agent remembers. Of two memories of one thing, the newer wins. */
PLOY_API ploy_result ploy_agent_tell(ploy_context* context, ploy_agent agent, ploy_agent listener);

/* In the order in which they began. */
PLOY_API ploy_result ploy_agent_get_memory_count(ploy_context* context, ploy_agent agent, uint32_t* count);
PLOY_API ploy_result ploy_agent_get_memory(ploy_context* context, ploy_agent agent, uint32_t index,
                                           ploy_memory* memory);
PLOY_API ploy_result ploy_agent_memory_has_tag(ploy_context* context, ploy_agent agent, uint32_t index, ploy_name tag,
                                               bool* tagged);
/* With PLOY_NO_THING, it forgets all that has no known maker. */
PLOY_API ploy_result ploy_agent_forget(ploy_context* context, ploy_agent agent, uint64_t thing);
PLOY_API ploy_result ploy_agent_forget_all(ploy_context* context, ploy_agent agent);

#ifdef __cplusplus
}
#endif

#endif
