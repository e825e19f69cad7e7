/* Flocks and crowds: thousands of bodies, a call at a time. Speeds, accelerations and radii go up to 1e6. */
#ifndef PLOY_C_SWARM_H
#define PLOY_C_SWARM_H

#include "ploy/c/steering.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Boids that are stored and moved for you, in a row from 0. On a plane, their third coordinate reads as 0. */
typedef struct ploy_flock {
    uint64_t id;
} ploy_flock;

/* Collision avoidance, on a plane, for agents that the game stores and moves. */
typedef struct ploy_crowd_solver {
    uint64_t id;
} ploy_crowd_solver;

typedef struct ploy_flock_rule {
    float radius;
    /* Of the widest angle from the heading that is in view: -1 all round, 0 the front half. */
    float cosine;
    /* The rule's greatest acceleration. */
    float weight;
} ploy_flock_rule;

typedef struct ploy_flock_rules {
    uint32_t size;
    ploy_flock_rule separation;
    ploy_flock_rule alignment;
    ploy_flock_rule cohesion;
    /* A neighbour nearer than this counts for every rule, in view or not. */
    float close_radius;
    float max_speed;
    float max_acceleration;
} ploy_flock_rules;

typedef struct ploy_crowd_rules {
    uint32_t size;
    float neighbour_distance;
    /* How many of the nearest each agent heeds; 1 to 32. */
    int32_t max_neighbours;
    /* Seconds for which a velocity should stay clear of other agents, and of walls. */
    float horizon;
    float wall_horizon;
} ploy_crowd_rules;

/* One of a crowd. It need not have a `ploy_agent`. */
typedef struct ploy_crowd_agent {
    ploy_vec3 position;
    ploy_vec3 velocity;
    /* What it would do if it were alone. */
    ploy_vec3 preferred_velocity;
    float radius;
    float max_speed;
    /* It ignores those of lower priority, who do all the avoiding. */
    int32_t priority;
} ploy_crowd_agent;

PLOY_API ploy_result ploy_flock_create(ploy_context* context, ploy_axes axes, ploy_flock* created);
PLOY_API ploy_result ploy_flock_destroy(ploy_context* context, ploy_flock flock);
PLOY_API ploy_result ploy_flock_get_rules(ploy_context* context, ploy_flock flock, ploy_flock_rules* rules);
PLOY_API ploy_result ploy_flock_set_rules(ploy_context* context, ploy_flock flock, const ploy_flock_rules* rules);
/* Adds boids at the end of the row. */
PLOY_API ploy_result ploy_flock_add(ploy_context* context, ploy_flock flock, const ploy_vec3* positions,
                                    const ploy_vec3* velocities, uint32_t count);
/* The last boid moves into its place. */
PLOY_API ploy_result ploy_flock_remove(ploy_context* context, ploy_flock flock, uint32_t index);
PLOY_API ploy_result ploy_flock_get_count(ploy_context* context, ploy_flock flock, uint32_t* count);
/* All boids sense, then all move by `dt` seconds. */
PLOY_API ploy_result ploy_flock_step(ploy_context* context, ploy_flock flock, float dt);

/* Each reads or writes `count` boids, from `first` on. */
PLOY_API ploy_result ploy_flock_get_positions(ploy_context* context, ploy_flock flock, uint32_t first,
                                              ploy_vec3* positions, uint32_t count);
PLOY_API ploy_result ploy_flock_set_positions(ploy_context* context, ploy_flock flock, uint32_t first,
                                              const ploy_vec3* positions, uint32_t count);
PLOY_API ploy_result ploy_flock_get_velocities(ploy_context* context, ploy_flock flock, uint32_t first,
                                               ploy_vec3* velocities, uint32_t count);
PLOY_API ploy_result ploy_flock_set_velocities(ploy_context* context, ploy_flock flock, uint32_t first,
                                               const ploy_vec3* velocities, uint32_t count);
/* An acceleration of the game's own, such as fleeing, that every step adds until it is set again. */
PLOY_API ploy_result ploy_flock_set_steering(ploy_context* context, ploy_flock flock, uint32_t first,
                                             const ploy_vec3* accelerations, uint32_t count);

PLOY_API ploy_result ploy_crowd_solver_create(ploy_context* context, ploy_axes axes, ploy_crowd_solver* created);
PLOY_API ploy_result ploy_crowd_solver_destroy(ploy_context* context, ploy_crowd_solver solver);
PLOY_API ploy_result ploy_crowd_solver_get_rules(ploy_context* context, ploy_crowd_solver solver,
                                                 ploy_crowd_rules* rules);
PLOY_API ploy_result ploy_crowd_solver_set_rules(ploy_context* context, ploy_crowd_solver solver,
                                                 const ploy_crowd_rules* rules);
/* Replaces all walls. */
PLOY_API ploy_result ploy_crowd_solver_set_walls(ploy_context* context, ploy_crowd_solver solver,
                                                 const ploy_obstacle* walls, uint32_t count);
/* Writes a velocity for each agent, near its preferred one, that is safe to hold for `dt` seconds. */
PLOY_API ploy_result ploy_crowd_solver_get_safe_velocities(ploy_context* context, ploy_crowd_solver solver,
                                                           const ploy_crowd_agent* agents, uint32_t count, float dt,
                                                           ploy_vec3* velocities);

#ifdef __cplusplus
}
#endif

#endif
