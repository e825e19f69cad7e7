/* Bodies that trail behind a head which the game moves. On a plane, all of it stays level with the head. */
#ifndef PLOY_C_CHAIN_H
#define PLOY_C_CHAIN_H

#include "ploy/c/steering.h"

#ifdef __cplusplus
extern "C" {
#endif

/* A snake, a centipede or a rope. It moves alike at any frame rate. */
typedef struct ploy_chain {
    uint64_t id;
} ploy_chain;

/* Pieces that each chase an anchor behind the piece before. */
typedef struct ploy_tail {
    uint64_t id;
} ploy_tail;

/* No number but `gravity` is negative. */
typedef struct ploy_chain_settings {
    uint32_t size;
    /* Of a link at rest, and pulled as far as it goes. */
    float tight_length;
    float loose_length;
    /* 0 is a rope, about 1 a snake, and 100 nearly a rod. */
    float stiffness;
    /* How fast a segment stops sliding sideways, per second. */
    float damping;
    /* Radians between one link and the next. */
    float bend_limit;
    ploy_vec3 gravity;
} ploy_chain_settings;

typedef int32_t ploy_tail_mode;
enum {
    /* A force pulls each piece, under mass and drag. */
    PLOY_TAIL_PHYSICAL = 0,
    /* Each piece eases towards its anchor. */
    PLOY_TAIL_LIGHT = 1
};

/* No number is negative. */
typedef struct ploy_tail_settings {
    uint32_t size;
    ploy_tail_mode mode;
    /* From a piece to its own anchor. */
    float spacing;
    /* How fast a piece turns to line up with the head, per second. */
    float straighten;
    /* The furthest that a piece may be from the anchor that it follows, or PLOY_UNLIMITED. */
    float max_distance;
    /* For the physical mode. */
    float pull;
    float mass;
    float drag;
    /* For the light mode: how fast the gap closes, per second. */
    float ease;
} ploy_tail_settings;

/* `links` is from 1 to 100,000. It begins at the origin, facing +x. */
PLOY_API ploy_result ploy_chain_create(ploy_context* context, ploy_axes axes, uint32_t links, ploy_chain* created);
PLOY_API ploy_result ploy_chain_destroy(ploy_context* context, ploy_chain chain);
PLOY_API ploy_result ploy_chain_get_settings(ploy_context* context, ploy_chain chain, ploy_chain_settings* settings);
PLOY_API ploy_result ploy_chain_set_settings(ploy_context* context, ploy_chain chain,
                                             const ploy_chain_settings* settings);
/* Lays it straight behind the head, at rest. */
PLOY_API ploy_result ploy_chain_place(ploy_context* context, ploy_chain chain, ploy_vec3 head, ploy_vec3 forward);
/* Follows the head to where it now is. */
PLOY_API ploy_result ploy_chain_update(ploy_context* context, ploy_chain chain, ploy_vec3 head, ploy_vec3 forward,
                                       float dt);
/* Carries it along with a teleported head, keeping its shape and its motion. */
PLOY_API ploy_result ploy_chain_teleport(ploy_context* context, ploy_chain chain, ploy_vec3 head);
/* The head, then the end of each link. Writes as many as fit; `count` is how many there are. */
PLOY_API ploy_result ploy_chain_get_joints(ploy_context* context, ploy_chain chain, ploy_vec3* joints,
                                           uint32_t capacity, uint32_t* count);

/* These are as for a chain. The first piece is the head. */
PLOY_API ploy_result ploy_tail_create(ploy_context* context, ploy_axes axes, uint32_t pieces, ploy_tail* created);
PLOY_API ploy_result ploy_tail_destroy(ploy_context* context, ploy_tail tail);
PLOY_API ploy_result ploy_tail_get_settings(ploy_context* context, ploy_tail tail, ploy_tail_settings* settings);
PLOY_API ploy_result ploy_tail_set_settings(ploy_context* context, ploy_tail tail, const ploy_tail_settings* settings);
PLOY_API ploy_result ploy_tail_place(ploy_context* context, ploy_tail tail, ploy_vec3 head, ploy_vec3 forward);
PLOY_API ploy_result ploy_tail_update(ploy_context* context, ploy_tail tail, ploy_vec3 head, ploy_vec3 forward,
                                      float dt);
PLOY_API ploy_result ploy_tail_get_positions(ploy_context* context, ploy_tail tail, ploy_vec3* positions,
                                             uint32_t capacity, uint32_t* count);

#ifdef __cplusplus
}
#endif

#endif
