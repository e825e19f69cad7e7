/* Steering for one body, in memory that the game owns. Each behaviour writes an acceleration; combine them, then give
 * the result to `ploy_mover_move` or to the physics of the game. Every number must be within 1e15 of zero. */
#ifndef PLOY_C_STEERING_H
#define PLOY_C_STEERING_H

#include "ploy/c/context.h"

#ifdef __cplusplus
extern "C" {
#endif

/* As a speed or a range: no limit. */
#define PLOY_UNLIMITED 1e15F

/* The axes of the game's world. On a plane, the third coordinate is ignored. Left and clockwise are as on a map with
 * +x to the right and the other level axis upwards. The first two are planes, and the others 3D. */
typedef int32_t ploy_axes;
enum { PLOY_AXES_XY = 0, PLOY_AXES_XZ = 1, PLOY_AXES_Z_UP = 2, PLOY_AXES_Y_UP = 3 };

/* A disc or a ball. */
typedef struct ploy_body {
    ploy_vec3 position;
    ploy_vec3 velocity;
    /* The way it faces, of any length. */
    ploy_vec3 forward;
    /* The axis of its turn, scaled by radians/s. */
    ploy_vec3 spin;
    float radius;
} ploy_body;

/* The one who steers. No limit is negative, and 0 forbids that movement. */
typedef struct ploy_mover {
    uint32_t size;
    ploy_axes axes;
    ploy_body body;
    float max_speed;
    float max_acceleration;
    /* Radians/s, and radians/s^2. */
    float max_turn_rate;
    float max_angular_acceleration;
    /* Seconds in which a small error in velocity shrinks to a third. More is softer. */
    float response;
    /* The seconds for which the steering will be applied. Set it each tick. */
    float dt;
    /* For the behaviours that avoid things: the seconds to look ahead, and the room to leave. */
    float horizon;
    float margin;
    /* The movement that rounding has left out of the position, so that small steps add up far from the origin.
     * `ploy_mover_move` keeps it. */
    ploy_vec3 remainder;
} ploy_mover;

/* Units/s^2 and radians/s^2. Behaviours that move give no turn, and those that turn give no movement. */
typedef struct ploy_steering {
    ploy_vec3 linear;
    ploy_vec3 angular;
} ploy_steering;

/* Everything within `radius` of a segment: a rock where its ends meet, a wall where they do not. */
typedef struct ploy_obstacle {
    ploy_vec3 from;
    ploy_vec3 to;
    float radius;
    /* In 3D, it reaches up and down without end. */
    bool upright;
} ploy_obstacle;

/* What behaviours remember between ticks. Begin each as zeros, and give each wanderer a seed of its own. */
typedef struct ploy_wander_state {
    uint64_t seed;
    ploy_vec3 turn;
    uint32_t ticks;
} ploy_wander_state;

typedef struct ploy_weave_state {
    float phase;
    float angle;
} ploy_weave_state;

typedef struct ploy_path_progress {
    uint32_t segment;
    /* The length still to go. */
    float remaining;
    bool started;
} ploy_path_progress;

/* Fills in the defaults: at rest at the origin, facing +x, at 60 ticks a second. */
PLOY_API ploy_result ploy_mover_init(ploy_context* context, ploy_axes axes, ploy_mover* mover);
/* Moves and turns the body for `dt` within its limits, sliding along the obstacles. */
PLOY_API ploy_result ploy_mover_move(ploy_context* context, ploy_mover* mover, const ploy_steering* steering,
                                     const ploy_obstacle* obstacles, uint32_t count);

/* Heads for the target at full speed, and so passes through it. */
PLOY_API ploy_result ploy_steer_seek(ploy_context* context, const ploy_mover* mover, ploy_vec3 target,
                                     ploy_steering* steering);
/* Comes to rest on the target without overshooting. */
PLOY_API ploy_result ploy_steer_arrive(ploy_context* context, const ploy_mover* mover, ploy_vec3 target,
                                       ploy_steering* steering);
/* Runs from a threat that is within `range`. */
PLOY_API ploy_result ploy_steer_flee(ploy_context* context, const ploy_mover* mover, ploy_vec3 threat, float range,
                                     ploy_steering* steering);
PLOY_API ploy_result ploy_steer_match_velocity(ploy_context* context, const ploy_mover* mover, ploy_vec3 velocity,
                                               ploy_steering* steering);
/* Brings both movement and turning to rest. */
PLOY_API ploy_result ploy_steer_stop(ploy_context* context, const ploy_mover* mover, ploy_steering* steering);
/* Seeks the place where it can meet the quarry, looking at most `horizon` seconds ahead. */
PLOY_API ploy_result ploy_steer_pursue(ploy_context* context, const ploy_mover* mover, const ploy_body* quarry,
                                       float horizon, ploy_steering* steering);
/* Flees the place where a hunter that is within `range` is about to be. */
PLOY_API ploy_result ploy_steer_evade(ploy_context* context, const ploy_mover* mover, const ploy_body* hunter,
                                      float horizon, float range, ploy_steering* steering);
/* Strolls in smooth curves that turn at about `turn_rate` radians/s. */
PLOY_API ploy_result ploy_steer_wander(ploy_context* context, const ploy_mover* mover, float speed, float turn_rate,
                                       ploy_wander_state* wander, ploy_steering* steering);
/* Seeks like a snake, swinging `angle` radians to either side once in each `wavelength` of distance. */
PLOY_API ploy_result ploy_steer_weave(ploy_context* context, const ploy_mover* mover, ploy_vec3 target, float angle,
                                      float wavelength, ploy_weave_state* weave, ploy_steering* steering);
/* Follows the line through the points, aiming `look_ahead` along it, and rests on the last unless it loops. */
PLOY_API ploy_result ploy_steer_follow_path(ploy_context* context, const ploy_mover* mover, const ploy_vec3* points,
                                            uint32_t count, bool loop, float look_ahead, ploy_path_progress* progress,
                                            ploy_steering* steering);

/* Turns to look at the target. */
PLOY_API ploy_result ploy_steer_face(ploy_context* context, const ploy_mover* mover, ploy_vec3 target,
                                     ploy_steering* steering);
PLOY_API ploy_result ploy_steer_look_where_going(ploy_context* context, const ploy_mover* mover,
                                                 ploy_steering* steering);

/* Stays between two distances from the other, centre to centre. */
PLOY_API ploy_result ploy_steer_keep_distance(ploy_context* context, const ploy_mover* mover, const ploy_body* other,
                                              float nearest, float furthest, ploy_steering* steering);
/* Circles level with the ground. */
PLOY_API ploy_result ploy_steer_orbit(ploy_context* context, const ploy_mover* mover, const ploy_body* centre,
                                      float radius, bool clockwise, ploy_steering* steering);
/* Holds a place in a formation. The offset's x, y and z are ahead of the leader, to its left and above it. */
PLOY_API ploy_result ploy_steer_offset_pursuit(ploy_context* context, const ploy_mover* mover, const ploy_body* leader,
                                               ploy_vec3 offset, ploy_steering* steering);
/* Trails the leader, and steps out of its way. */
PLOY_API ploy_result ploy_steer_follow_leader(ploy_context* context, const ploy_mover* mover, const ploy_body* leader,
                                              float behind, ploy_steering* steering);
/* Stays between two bodies, `share` of the way from the first. */
PLOY_API ploy_result ploy_steer_interpose(ploy_context* context, const ploy_mover* mover, const ploy_body* first,
                                          const ploy_body* second, float share, ploy_steering* steering);
/* Stands `margin` behind an obstacle, away from the threat, or evades where there is none. */
PLOY_API ploy_result ploy_steer_hide(ploy_context* context, const ploy_mover* mover, const ploy_body* threat,
                                     const ploy_obstacle* obstacles, uint32_t count, float margin,
                                     ploy_steering* steering);

/* These ask for nothing until there is something to avoid, and so go first in a priority. */
PLOY_API ploy_result ploy_steer_avoid_obstacles(ploy_context* context, const ploy_mover* mover,
                                                const ploy_obstacle* obstacles, uint32_t count,
                                                ploy_steering* steering);
/* `own` is the mover's place among the bodies, or UINT32_MAX. For hundreds, use a flock or a crowd. */
PLOY_API ploy_result ploy_steer_avoid_collisions(ploy_context* context, const ploy_mover* mover,
                                                 const ploy_body* bodies, uint32_t count, uint32_t own,
                                                 ploy_steering* steering);
/* Pushes away from bodies whose surface is within `margin` of its own. */
PLOY_API ploy_result ploy_steer_separation(ploy_context* context, const ploy_mover* mover, const ploy_body* bodies,
                                           uint32_t count, uint32_t own, float margin, ploy_steering* steering);
/* Stays within `radius` of a box, which is a ball where the box has no size. */
PLOY_API ploy_result ploy_steer_contain(ploy_context* context, const ploy_mover* mover, ploy_vec3 centre,
                                        ploy_vec3 half_size, float radius, ploy_steering* steering);

/* The weighted sum, cut down to the limits. */
PLOY_API ploy_result ploy_steer_blend(ploy_context* context, const ploy_mover* mover, const ploy_steering* parts,
                                      const float* weights, uint32_t count, ploy_steering* steering);
/* Each choice in turn gets what acceleration the earlier ones have left. */
PLOY_API ploy_result ploy_steer_priority(ploy_context* context, const ploy_mover* mover, const ploy_steering* choices,
                                         uint32_t count, ploy_steering* steering);

#ifdef __cplusplus
}
#endif

#endif
