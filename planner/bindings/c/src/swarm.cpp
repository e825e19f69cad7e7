#include "axes.hpp"
#include "context.hpp"
#include "ploy/steering/crowd.hpp"
#include "ploy/steering/flock.hpp"

using namespace ploy::capi;
namespace steer = ploy::steering;

namespace {

template <int D>
struct FlockIn {
    explicit FlockIn(Axes<D> space) : axes(space), probed(*probe.add({})) {}

    /// Tries a change with each value on the probe, so that a bulk call is refused before any boid has changed.
    template <class Change>
    void rehearse(std::span<const ploy_vec3> values, const char* argument, const Change& change) {
        for (std::size_t index = 0; index < values.size(); ++index) {
            const steer::Status status = change(probe, probed, axes.unchecked(values[index]));
            if (status) continue;
            refuse(PLOY_ERROR_INVALID,
                   "`" + std::string(argument) + "[" + std::to_string(index) + "]`: " + status.message());
        }
    }

    Axes<D> axes;
    steer::Flock<D> flock;
    steer::Flock<D> probe;
    steer::BoidHandle probed;
};

struct FlockRecord : Object {
    static constexpr Kind kind = Kind::flock;
    explicit FlockRecord(InSpace<FlockIn> made) : any(std::move(made)) {}

    InSpace<FlockIn> any;
};

struct CrowdSolverRecord : Object {
    static constexpr Kind kind = Kind::crowd_solver;
    explicit CrowdSolverRecord(Axes<2> space) : axes(space) {}

    Axes<2> axes;
    steer::CrowdRules rules;
    steer::CrowdSolver solver;
    std::vector<steer::CrowdAgent> agents;
    std::vector<steer::Vec2> velocities;
};

constexpr auto set_position = [](auto& flock, auto boid, auto value) { return flock.teleport(boid, value); };
constexpr auto set_velocity = [](auto& flock, auto boid, auto value) { return flock.set_velocity(boid, value); };
constexpr auto set_steering = [](auto& flock, auto boid, auto value) { return flock.set_steering(boid, value); };

template <class Body>
ploy_result with_flock(ploy_context* context, const char* function, ploy_flock flock, const Body& body) {
    return guarded(context, function, [&] { std::visit(body, context->get<FlockRecord>(flock.id, "flock").any); });
}

void check_boids(std::uint32_t first, std::uint32_t count, std::size_t size) {
    if (count > 0) check_index(std::uint64_t{first} + count - 1, size, "boids");
}

template <class Read>
auto boid_reader(std::uint32_t first, ploy_vec3* values, std::uint32_t count, const char* argument, Read read) {
    return [=](const auto& own) {
        const auto room = elements(values, count, argument);
        const auto boids = own.flock.boids();
        check_boids(first, count, boids.size());
        for (std::size_t index = 0; index < count; ++index) room[index] = own.axes.out(read(boids[first + index]));
    };
}

template <class Change>
auto boid_writer(std::uint32_t first, const ploy_vec3* values, std::uint32_t count, const char* argument,
                 Change change) {
    return [=](auto& own) {
        const auto given = elements(values, count, argument);
        check_boids(first, count, own.flock.boids().size());
        own.rehearse(given, argument, change);
        for (std::size_t index = 0; index < count; ++index) {
            accept(change(own.flock, own.flock.handle_at(first + index), own.axes.unchecked(given[index])));
        }
    };
}

ploy_flock_rule from_rule(steer::FlockRule rule) { return {rule.radius, rule.cosine, rule.weight}; }
steer::FlockRule to_rule(ploy_flock_rule rule) { return {rule.radius, rule.cosine, rule.weight}; }

}  // namespace

ploy_result ploy_flock_create(ploy_context* context, ploy_axes axes, ploy_flock* created) {
    return guarded(context, __func__, [&] {
        ploy_flock& flock = required(created, "created");
        flock = {context->create<FlockRecord>(make_in_space<FlockIn>(axes)).id};
    });
}

ploy_result ploy_flock_destroy(ploy_context* context, ploy_flock flock) {
    return destroy_plain<FlockRecord>(context, __func__, flock.id, "flock");
}

ploy_result ploy_flock_get_rules(ploy_context* context, ploy_flock flock, ploy_flock_rules* rules) {
    return with_flock(context, __func__, flock, [&](const auto& own) {
        const steer::FlockRules& kept = own.flock.rules();
        sized(rules, "rules") = {.size = sizeof(ploy_flock_rules),
                                 .separation = from_rule(kept.separation),
                                 .alignment = from_rule(kept.alignment),
                                 .cohesion = from_rule(kept.cohesion),
                                 .close_radius = kept.close_radius,
                                 .max_speed = kept.max_speed,
                                 .max_acceleration = kept.max_acceleration};
    });
}

ploy_result ploy_flock_set_rules(ploy_context* context, ploy_flock flock, const ploy_flock_rules* rules) {
    return with_flock(context, __func__, flock, [&](auto& own) {
        const ploy_flock_rules& given = sized(rules, "rules");
        accept(own.flock.set_rules({.separation = to_rule(given.separation),
                                    .alignment = to_rule(given.alignment),
                                    .cohesion = to_rule(given.cohesion),
                                    .close_radius = given.close_radius,
                                    .max_speed = given.max_speed,
                                    .max_acceleration = given.max_acceleration}));
    });
}

ploy_result ploy_flock_add(ploy_context* context, ploy_flock flock, const ploy_vec3* positions,
                           const ploy_vec3* velocities, uint32_t count) {
    return with_flock(context, __func__, flock, [&](auto& own) {
        own.rehearse(elements(positions, count, "positions"), "positions", set_position);
        own.rehearse(elements(velocities, count, "velocities"), "velocities", set_velocity);
        for (std::size_t index = 0; index < count; ++index) {
            accept(own.flock.add({own.axes.unchecked(positions[index]), own.axes.unchecked(velocities[index])}).status);
        }
    });
}

ploy_result ploy_flock_remove(ploy_context* context, ploy_flock flock, uint32_t index) {
    return with_flock(context, __func__, flock, [&](auto& own) {
        check_boids(index, 1, own.flock.boids().size());
        accept(own.flock.remove(own.flock.handle_at(index)));
    });
}

ploy_result ploy_flock_get_count(ploy_context* context, ploy_flock flock, uint32_t* count) {
    return with_flock(context, __func__, flock,
                      [&](const auto& own) { required(count, "count") = count_of(own.flock.boids()); });
}

ploy_result ploy_flock_step(ploy_context* context, ploy_flock flock, float dt) {
    return with_flock(context, __func__, flock,
                      [&](auto& own) { accept(own.flock.step(dt, context->parallel_for())); });
}

ploy_result ploy_flock_get_positions(ploy_context* context, ploy_flock flock, uint32_t first, ploy_vec3* positions,
                                     uint32_t count) {
    return with_flock(context, __func__, flock, boid_reader(first, positions, count, "positions", [](const auto& boid) {
                          return boid.position;
                      }));
}

ploy_result ploy_flock_set_positions(ploy_context* context, ploy_flock flock, uint32_t first,
                                     const ploy_vec3* positions, uint32_t count) {
    return with_flock(context, __func__, flock, boid_writer(first, positions, count, "positions", set_position));
}

ploy_result ploy_flock_get_velocities(ploy_context* context, ploy_flock flock, uint32_t first, ploy_vec3* velocities,
                                      uint32_t count) {
    return with_flock(
        context, __func__, flock,
        boid_reader(first, velocities, count, "velocities", [](const auto& boid) { return boid.velocity; }));
}

ploy_result ploy_flock_set_velocities(ploy_context* context, ploy_flock flock, uint32_t first,
                                      const ploy_vec3* velocities, uint32_t count) {
    return with_flock(context, __func__, flock, boid_writer(first, velocities, count, "velocities", set_velocity));
}

ploy_result ploy_flock_set_steering(ploy_context* context, ploy_flock flock, uint32_t first,
                                    const ploy_vec3* accelerations, uint32_t count) {
    return with_flock(context, __func__, flock,
                      boid_writer(first, accelerations, count, "accelerations", set_steering));
}

ploy_result ploy_crowd_solver_create(ploy_context* context, ploy_axes axes, ploy_crowd_solver* created) {
    return guarded(context, __func__, [&] {
        ploy_crowd_solver& solver = required(created, "created");
        if (axes != PLOY_AXES_XY && axes != PLOY_AXES_XZ) {
            refuse_argument(PLOY_ERROR_INVALID, "axes", "must be a plane, since a crowd walks on one");
        }
        solver = {context->create<CrowdSolverRecord>(Axes<2>{axes == PLOY_AXES_XZ}).id};
    });
}

ploy_result ploy_crowd_solver_destroy(ploy_context* context, ploy_crowd_solver solver) {
    return destroy_plain<CrowdSolverRecord>(context, __func__, solver.id, "solver");
}

ploy_result ploy_crowd_solver_get_rules(ploy_context* context, ploy_crowd_solver solver, ploy_crowd_rules* rules) {
    return guarded(context, __func__, [&] {
        const steer::CrowdRules& kept = context->get<CrowdSolverRecord>(solver.id, "solver").rules;
        sized(rules, "rules") = {sizeof(ploy_crowd_rules), kept.neighbour_distance, kept.max_neighbours, kept.horizon,
                                 kept.wall_horizon};
    });
}

ploy_result ploy_crowd_solver_set_rules(ploy_context* context, ploy_crowd_solver solver,
                                        const ploy_crowd_rules* rules) {
    return guarded(context, __func__, [&] {
        auto& record = context->get<CrowdSolverRecord>(solver.id, "solver");
        const ploy_crowd_rules& given = sized(rules, "rules");
        const steer::CrowdRules wanted{given.neighbour_distance, given.max_neighbours, given.horizon,
                                       given.wall_horizon};
        accept(steer::Crowd().set_rules(wanted));
        record.rules = wanted;
    });
}

ploy_result ploy_crowd_solver_set_walls(ploy_context* context, ploy_crowd_solver solver, const ploy_obstacle* walls,
                                        uint32_t count) {
    return guarded(context, __func__, [&] {
        auto& record = context->get<CrowdSolverRecord>(solver.id, "solver");
        std::vector<steer::Obstacle<2>> converted;
        for (const ploy_obstacle& wall : elements(walls, count, "walls")) converted.push_back(record.axes.in(wall));
        accept(record.solver.set_walls(converted));
    });
}

ploy_result ploy_crowd_solver_get_safe_velocities(ploy_context* context, ploy_crowd_solver solver,
                                                  const ploy_crowd_agent* agents, uint32_t count, float dt,
                                                  ploy_vec3* velocities) {
    return guarded(context, __func__, [&] {
        auto& record = context->get<CrowdSolverRecord>(solver.id, "solver");
        const auto room = elements(velocities, count, "velocities");
        const Axes<2> axes = record.axes;
        record.agents.clear();
        record.velocities.clear();
        for (const ploy_crowd_agent& agent : elements(agents, count, "agents")) {
            record.agents.push_back({axes.unchecked(agent.position), axes.unchecked(agent.velocity),
                                     axes.unchecked(agent.preferred_velocity), agent.radius, agent.max_speed,
                                     agent.priority});
            record.velocities.push_back(axes.in(agent.velocity, "agents.velocity"));
        }
        accept(
            record.solver.safe_velocities(record.rules, record.agents, dt, record.velocities, context->parallel_for()));
        for (std::size_t index = 0; index < count; ++index) room[index] = axes.out(record.velocities[index]);
    });
}
