#include "ploy/steering/crowd.hpp"

#include "remainder.hpp"
#include "swarm/input.hpp"

namespace ploy::steering {

Status Crowd::set_rules(const CrowdRules& rules) {
    const Status status = detail::check(rules).status();
    if (status) rules_ = rules;
    return status;
}

StatusOr<CrowdHandle> Crowd::add(const CrowdAgent& agent) {
    if (const auto checked = detail::check(agent); !checked.passed()) return {{}, checked.status()};
    agents_.push_back(agent);
    remainders_.emplace_back(0.0F);
    return {handles_.append(), {}};
}

Status Crowd::remove(CrowdHandle handle) { return detail::remove_member(handles_, handle, agents_, remainders_); }

Status Crowd::teleport(CrowdHandle handle, Vec2 position) {
    return detail::change_member(handles_, handle, detail::Check().point("position", position),
                                 [&](std::size_t place) { agents_[place].position = position; });
}

Status Crowd::set_preferred_velocity(CrowdHandle handle, Vec2 velocity) {
    return detail::change_member(handles_, handle, detail::Check().vector("preferred_velocity", velocity),
                                 [&](std::size_t place) { agents_[place].preferred_velocity = velocity; });
}

Status Crowd::set(CrowdHandle handle, const CrowdAgent& agent) {
    return detail::change_member(handles_, handle, detail::check(agent),
                                 [&](std::size_t place) { agents_[place] = agent; });
}

StatusOr<CrowdAgent> Crowd::get(CrowdHandle handle) const { return detail::read_member(handles_, handle, agents_); }

CrowdHandle Crowd::handle_at(std::size_t place) const { return handles_.at(place); }

Status Crowd::step(float dt, const ParallelFor& parallel_for) {
    if (dt == 0) return {};
    std::vector<Vec2>& velocities = velocities_.get();
    velocities.resize(agents_.size());
    const Status status = solver_.safe_velocities(rules_, agents_, dt, velocities, parallel_for);
    if (!status) return status;
    for (std::size_t i = 0; i < agents_.size(); ++i) {
        CrowdAgent& agent = agents_[i];
        agent.velocity = detail::confine(velocities[i], detail::max_quantity);
        advance(agent.position, remainders_[i], agent.velocity * dt);
        agent.position = detail::confine(agent.position, detail::max_coordinate);
    }
    return {};
}

}  // namespace ploy::steering
