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

struct CrowdSolving {
    Axes<2> axes;
    steer::CrowdRules rules;
    steer::CrowdSolver solver;
    std::vector<steer::CrowdAgent> agents;
    std::vector<steer::Vec2> velocities;
};

using FlockRecord = Record<Kind::flock, InSpace<FlockIn>>;
using SolverRecord = Record<Kind::crowd_solver, CrowdSolving>;

constexpr auto set_position = [](auto& flock, auto boid, auto value) { return flock.teleport(boid, value); };
constexpr auto set_velocity = [](auto& flock, auto boid, auto value) { return flock.set_velocity(boid, value); };
constexpr auto set_steering = [](auto& flock, auto boid, auto value) { return flock.set_steering(boid, value); };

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

// From the C rules to the steering layer's, or back.

template <class To>
To flock_rules_as(const auto& from) {
    const auto rule = [](auto one) { return decltype(To::separation){one.radius, one.cosine, one.weight}; };
    return {.separation = rule(from.separation),
            .alignment = rule(from.alignment),
            .cohesion = rule(from.cohesion),
            .close_radius = from.close_radius,
            .max_speed = from.max_speed,
            .max_acceleration = from.max_acceleration};
}

template <class To>
To crowd_rules_as(const auto& from) {
    return {.neighbour_distance = from.neighbour_distance,
            .max_neighbours = from.max_neighbours,
            .horizon = from.horizon,
            .wall_horizon = from.wall_horizon};
}

}  // namespace

ploy_result ploy_flock_create(ploy_context* context, ploy_axes axes, ploy_flock* created) {
    return create_record<FlockRecord>(context, __func__, created, [&] { return make_in_space<FlockIn>(axes); });
}

ploy_result ploy_flock_destroy(ploy_context* context, ploy_flock flock) {
    return destroy_record<FlockRecord>(context, __func__, flock);
}

ploy_result ploy_flock_get_rules(ploy_context* context, ploy_flock flock, ploy_flock_rules* rules) {
    return with_either<FlockRecord>(context, __func__, flock, [&](const auto& own) {
        fill(rules, "rules", flock_rules_as<ploy_flock_rules>(own.flock.rules()));
    });
}

ploy_result ploy_flock_set_rules(ploy_context* context, ploy_flock flock, const ploy_flock_rules* rules) {
    return with_either<FlockRecord>(context, __func__, flock, [&](auto& own) {
        accept(own.flock.set_rules(flock_rules_as<steer::FlockRules>(sized(rules, "rules"))));
    });
}

ploy_result ploy_flock_add(ploy_context* context, ploy_flock flock, const ploy_vec3* positions,
                           const ploy_vec3* velocities, uint32_t count) {
    return with_either<FlockRecord>(context, __func__, flock, [&](auto& own) {
        own.rehearse(elements(positions, count, "positions"), "positions", set_position);
        own.rehearse(elements(velocities, count, "velocities"), "velocities", set_velocity);
        for (std::size_t index = 0; index < count; ++index) {
            accept(own.flock.add({own.axes.unchecked(positions[index]), own.axes.unchecked(velocities[index])}).status);
        }
    });
}

ploy_result ploy_flock_remove(ploy_context* context, ploy_flock flock, uint32_t index) {
    return with_either<FlockRecord>(context, __func__, flock, [&](auto& own) {
        check_boids(index, 1, own.flock.boids().size());
        accept(own.flock.remove(own.flock.handle_at(index)));
    });
}

ploy_result ploy_flock_get_count(ploy_context* context, ploy_flock flock, uint32_t* count) {
    return with_either<FlockRecord>(context, __func__, flock,
                                    [&](const auto& own) { required(count, "count") = count_of(own.flock.boids()); });
}

ploy_result ploy_flock_step(ploy_context* context, ploy_flock flock, float dt) {
    return with_either<FlockRecord>(context, __func__, flock,
                                    [&](auto& own) { accept(own.flock.step(dt, context->parallel_for())); });
}

ploy_result ploy_flock_get_positions(ploy_context* context, ploy_flock flock, uint32_t first, ploy_vec3* positions,
                                     uint32_t count) {
    const auto position = [](const auto& boid) { return boid.position; };
    return with_either<FlockRecord>(context, __func__, flock,
                                    boid_reader(first, positions, count, "positions", position));
}

ploy_result ploy_flock_set_positions(ploy_context* context, ploy_flock flock, uint32_t first,
                                     const ploy_vec3* positions, uint32_t count) {
    return with_either<FlockRecord>(context, __func__, flock,
                                    boid_writer(first, positions, count, "positions", set_position));
}

ploy_result ploy_flock_get_velocities(ploy_context* context, ploy_flock flock, uint32_t first, ploy_vec3* velocities,
                                      uint32_t count) {
    const auto velocity = [](const auto& boid) { return boid.velocity; };
    return with_either<FlockRecord>(context, __func__, flock,
                                    boid_reader(first, velocities, count, "velocities", velocity));
}

ploy_result ploy_flock_set_velocities(ploy_context* context, ploy_flock flock, uint32_t first,
                                      const ploy_vec3* velocities, uint32_t count) {
    return with_either<FlockRecord>(context, __func__, flock,
                                    boid_writer(first, velocities, count, "velocities", set_velocity));
}

ploy_result ploy_flock_set_steering(ploy_context* context, ploy_flock flock, uint32_t first,
                                    const ploy_vec3* accelerations, uint32_t count) {
    return with_either<FlockRecord>(context, __func__, flock,
                                    boid_writer(first, accelerations, count, "accelerations", set_steering));
}

ploy_result ploy_crowd_solver_create(ploy_context* context, ploy_axes axes, ploy_crowd_solver* created) {
    return create_record<SolverRecord>(context, __func__, created, [&] {
        if (axes == PLOY_AXES_XY || axes == PLOY_AXES_XZ) return CrowdSolving{{.y_up = axes == PLOY_AXES_XZ}};
        refuse_argument(PLOY_ERROR_INVALID, "axes", "must be a plane, since a crowd walks on one");
    });
}

ploy_result ploy_crowd_solver_destroy(ploy_context* context, ploy_crowd_solver solver) {
    return destroy_record<SolverRecord>(context, __func__, solver);
}

ploy_result ploy_crowd_solver_get_rules(ploy_context* context, ploy_crowd_solver solver, ploy_crowd_rules* rules) {
    return with<SolverRecord>(context, __func__, solver, [&](const CrowdSolving& record) {
        fill(rules, "rules", crowd_rules_as<ploy_crowd_rules>(record.rules));
    });
}

ploy_result ploy_crowd_solver_set_rules(ploy_context* context, ploy_crowd_solver solver,
                                        const ploy_crowd_rules* rules) {
    return with<SolverRecord>(context, __func__, solver, [&](CrowdSolving& record) {
        const auto wanted = crowd_rules_as<steer::CrowdRules>(sized(rules, "rules"));
        accept(steer::validate(wanted));
        record.rules = wanted;
    });
}

ploy_result ploy_crowd_solver_set_walls(ploy_context* context, ploy_crowd_solver solver, const ploy_obstacle* walls,
                                        uint32_t count) {
    return with<SolverRecord>(context, __func__, solver, [&](CrowdSolving& record) {
        std::vector<steer::Obstacle<2>> converted;
        for (const ploy_obstacle& wall : elements(walls, count, "walls")) converted.push_back(record.axes.in(wall));
        accept(record.solver.set_walls(converted));
    });
}

ploy_result ploy_crowd_solver_get_safe_velocities(ploy_context* context, ploy_crowd_solver solver,
                                                  const ploy_crowd_agent* agents, uint32_t count, float dt,
                                                  ploy_vec3* velocities) {
    return with<SolverRecord>(context, __func__, solver, [&](CrowdSolving& record) {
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
