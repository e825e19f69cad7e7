#include "ploy/steering/crowd.hpp"

#include <algorithm>
#include <limits>

#include "remainder.hpp"
#include "swarm/input.hpp"
#include "swarm/kernels.hpp"
#include "swarm/prepare.hpp"

namespace ploy::steering {

struct detail::CrowdMemory {
    CellOrder order;
    std::array<std::vector<float>, 2> positions;
    std::array<std::vector<float>, 2> preferred;
    std::vector<float> max_speeds;
    std::vector<CrowdBody> bodies;
};

namespace {

constexpr std::size_t crowd_batches_per_chunk = 16;
constexpr float shortest_step = 1e-6F;

/// A pair chooses which side to pass on by this blend of the present velocity and the preferred one. By the present
/// alone, agents slow down behind each other rather than go round; by the preferred alone, they lock in a crush.
Vec2 intended_velocity(const CrowdAgent& agent) {
    const Vec2 wish = truncate(agent.preferred_velocity, agent.max_speed);
    // The blend fades at rest, where the sides chosen for several neighbours could rule out every direction.
    const float pace = std::sqrt(length_squared(agent.velocity) / (length_squared(wish) + tiny * tiny));
    return agent.velocity + (wish - agent.velocity) * std::min(0.4F, 2 * pace);
}

void copy_agents_in_order(std::span<const CrowdAgent> agents, detail::CrowdMemory& memory, std::size_t begin,
                          std::size_t end) {
    for (std::size_t at = begin; at < end; ++at) {
        const std::uint32_t index = memory.order.indices()[at];
        const CrowdAgent& agent = agents[index];
        for (int axis = 0; axis < 2; ++axis) {
            memory.positions[axis][at] = agent.position[axis];
            memory.preferred[axis][at] = agent.preferred_velocity[axis];
        }
        memory.max_speeds[at] = agent.max_speed;
        // An agent that cannot move cannot do its share.
        const float priority =
            agent.max_speed > 0 ? static_cast<float>(agent.priority) : std::numeric_limits<float>::max();

        const Vec2 intent = intended_velocity(agent);
        memory.bodies[at] = {{agent.position.x, agent.position.y, agent.velocity.x, agent.velocity.y},
                             {agent.radius, priority, intent.x, intent.y}};
    }
}

}  // namespace

Status validate(const CrowdRules& rules) {
    return detail::Check()
        .range("neighbour_distance", rules.neighbour_distance)
        .range("max_neighbours", static_cast<float>(rules.max_neighbours), 1, CrowdRules::most_neighbours)
        .range("horizon", rules.horizon)
        .range("wall_horizon", rules.wall_horizon)
        .status();
}

Status validate(const CrowdAgent& agent) { return detail::check(agent).status(); }

Status CrowdSolver::set_walls(Obstacles<2> walls) {
    for (std::size_t index = 0; index < walls.size(); ++index) {
        const Obstacle<2>& wall = walls[index];
        const auto checked = detail::Check().point("from", wall.from).point("to", wall.to).range("radius", wall.radius);
        if (!checked.passed()) return checked.status(index);
    }
    const auto tree = walls.empty() ? nullptr : std::make_shared<ObstacleTree>();
    if (tree) tree->assign(walls);
    walls_ = tree;
    return {};
}

Status CrowdSolver::safe_velocities(const CrowdRules& rules, std::span<const CrowdAgent> agents, float dt,
                                    std::span<Vec2> out, const ParallelFor& parallel_for) {
    if (const Status status = validate(rules); !status) return status;
    if (const auto checked = detail::Check().range("dt", dt); !checked.passed()) return checked.status();
    if (out.size() != agents.size()) return {StatusCode::wrong_size, "out", {}};

    dt = std::max(dt, shortest_step);
    float largest_radius = detail::min_length;
    float top_speed = 0;
    for (const CrowdAgent& agent : agents) {
        largest_radius = std::max(largest_radius, agent.radius);
        top_speed = std::max(top_speed, agent.max_speed);
    }
    const float reach =
        std::max(rules.neighbour_distance, 2 * (largest_radius * detail::comfort_factor + top_speed * dt));
    detail::CrowdMemory& memory = memory_.get();
    if (const Status status = detail::sort_members(agents, reach, memory.order, parallel_for); !status) return status;

    const std::size_t count = agents.size();
    memory.bodies.resize(count);
    detail::CrowdJob job{.order = &memory.order,
                         .max_speeds = detail::resize_for_lanes(memory.max_speeds, count),
                         .bodies = memory.bodies.data(),
                         .walls = walls_.get(),
                         .max_neighbours = static_cast<std::uint32_t>(rules.max_neighbours),
                         .reach = reach,
                         .largest_radius = largest_radius,
                         .dt = dt,
                         .horizon = std::max(rules.horizon, dt),
                         .wall_horizon = std::max(rules.wall_horizon, dt),
                         .velocities = out.data()};
    for (int axis = 0; axis < 2; ++axis) {
        job.positions[axis] = detail::resize_for_lanes(memory.positions[axis], count);
        job.preferred[axis] = detail::resize_for_lanes(memory.preferred[axis], count);
    }
    detail::for_chunks(parallel_for, count, detail::members_per_chunk,
                       [&](std::size_t begin, std::size_t end) { copy_agents_in_order(agents, memory, begin, end); });

    const detail::Kernels& kernels = detail::kernels_for(path_);
    detail::for_chunks(parallel_for, memory.order.batches().size(), crowd_batches_per_chunk,
                       [&](std::size_t begin, std::size_t end) { kernels.crowd(job, begin, end); });
    return {};
}

Status Crowd::set_preferred_velocity(CrowdHandle handle, Vec2 velocity) {
    return with_place(handle, detail::Check().vector("preferred_velocity", velocity).status(),
                      [&](std::uint32_t place) { members_[place].preferred_velocity = velocity; });
}

Status Crowd::set(CrowdHandle handle, const CrowdAgent& agent) {
    return with_place(handle, validate(agent), [&](std::uint32_t place) { members_[place] = agent; });
}

Status Crowd::step(float dt, const ParallelFor& parallel_for) {
    if (dt == 0) return {};
    std::vector<Vec2>& velocities = velocities_.get();
    velocities.resize(members_.size());
    const Status status = solver_.safe_velocities(rules_, members_, dt, velocities, parallel_for);
    if (!status) return status;
    for (std::size_t i = 0; i < members_.size(); ++i) {
        CrowdAgent& agent = members_[i];
        agent.velocity = detail::confine(velocities[i], detail::max_quantity);
        advance(agent.position, hidden_[i].remainder, agent.velocity * dt);
        agent.position = detail::confine(agent.position, detail::max_coordinate);
    }
    return {};
}

}  // namespace ploy::steering
