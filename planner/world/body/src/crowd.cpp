#include "ploy/steering/crowd.hpp"

#include <algorithm>
#include <limits>

#include "catalogue.hpp"
#include "ploy/body/actor.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

/// Replaces each member's next velocity with the nearest safe one.
class CrowdAvoidance {
public:
    void operator()(const ActorGroup& group) {
        steering::CrowdRules rules{.neighbour_distance = 0, .horizon = 0};
        for (const Actor* actor : group.actors) {
            const AvoidanceSettings& own = *actor->physique().avoidance;
            rules.horizon = std::max(rules.horizon, own.horizon);
            rules.neighbour_distance = std::max(rules.neighbour_distance, own.range);
        }
        members_.clear();
        enlisted_.clear();
        for (std::size_t i = 0; i < group.actors.size(); ++i) enlist(group, i, rules.horizon);
        group.world.each_near(Vec(0.0F), unbounded,
                              [&](const Presence& other) { add_bystander(other, rules.horizon); });
        const bool planar = group.world.dimensions() == 2;
        update_walls(group.world.obstacles(), planar);
        if (planar) return solve(group, rules, members_);

        // Bodies at different heights cannot meet, so each layer of overlapping heights is a crowd of its own.
        std::ranges::sort(members_, {},
                          [](const CrowdMember& member) { return std::pair(member.bottom, member.order); });
        for (auto first = members_.begin(); first != members_.end();) {
            auto end = first;
            for (float top = first->top; end != members_.end() && end->bottom <= top; ++end)
                top = std::max(top, end->top);
            solve(group, rules, {first, end});
            first = end;
        }
    }

private:
    static constexpr float least_radius = 1e-4F;
    static constexpr float most = 9e5F;

    struct CrowdMember {
        steering::CrowdAgent agent;
        /// Its index in the group. A bystander has none.
        std::optional<std::size_t> actor;
        /// The heights that it covers within the horizon.
        float bottom = 0;
        float top = 0;
        /// Breaks ties.
        std::size_t order = 0;
    };

    void add(const steering::CrowdAgent& agent, std::optional<std::size_t> actor, const Kinematics& body,
             float horizon) {
        const float later = body.position.z + body.velocity.z * horizon;
        members_.push_back({agent, actor, std::min(body.position.z, later) - body.radius,
                            std::max(body.position.z, later) + body.radius, members_.size()});
    }

    void enlist(const ActorGroup& group, std::size_t index, float horizon) {
        const Physique& self = group.actors[index]->physique();
        const steering::Limits limits = self.limits();
        const Vec wanted =
            self.body.velocity + steering::truncate(self.steering.linear, limits.max_acceleration) * group.dt;
        const float speed = std::min(limits.max_speed, most);
        add({self.body.position, swarm_velocity(self.body.velocity), steering::truncate(wanted, speed),
             std::clamp(self.body.radius, least_radius, most), speed, self.avoidance->priority},
            index, self.body, horizon);
        if (self.handle.index >= enlisted_.size()) enlisted_.resize(self.handle.index + 1);
        enlisted_[self.handle.index] = true;
    }

    /// An agent that does not give way counts as one that outranks all.
    void add_bystander(const Presence& other, float horizon) {
        if (!other.is_agent() || (other.handle.index < enlisted_.size() && enlisted_[other.handle.index])) return;
        if (!is_sound(other)) return;
        const Kinematics& body = other.body;
        const Vec velocity = swarm_velocity(body.velocity);
        add({body.position, velocity, velocity, std::clamp(body.radius, least_radius, most),
             std::min(steering::length(body.velocity), most), std::numeric_limits<int>::max()},
            std::nullopt, body, horizon);
    }

    /// In 3D a ball can be flown over, so only upright obstacles count.
    void update_walls(std::span<const Obstacle> obstacles, bool planar) {
        if (std::ranges::equal(obstacles, obstacles_)) return;
        obstacles_.assign(obstacles.begin(), obstacles.end());
        std::vector<steering::Obstacle<2>> walls;
        walls.reserve(obstacles.size());
        for (const Obstacle& obstacle : obstacles) {
            if (planar || obstacle.upright) walls.push_back({obstacle.from, obstacle.to, obstacle.radius});
        }
        solver_.set_walls(walls);
    }

    void solve(const ActorGroup& group, const steering::CrowdRules& rules, std::span<const CrowdMember> members) {
        agents_.clear();
        for (const CrowdMember& member : members) agents_.push_back(member.agent);
        safe_.resize(agents_.size());
        if (!solver_.safe_velocities(rules, agents_, group.dt, safe_, group.parallel_for)) return;
        for (std::size_t i = 0; i < members.size(); ++i) {
            if (!members[i].actor || safe_[i] == agents_[i].preferred_velocity) continue;
            // A safe velocity is safe only if it is taken at once, so this alone is not held to `max_acceleration`.
            Physique& self = group.actors[*members[i].actor]->physique();
            group.context(*members[i].actor).notes().arrow("safe velocity", self.body.position, Vec(safe_[i], 0));
            self.body.velocity = Vec(safe_[i], self.body.velocity.z);
            self.steering.linear.x = self.steering.linear.y = 0;
        }
    }

    steering::CrowdSolver solver_;
    std::vector<steering::CrowdAgent> agents_;
    std::vector<steering::Vec2> safe_;
    std::vector<CrowdMember> members_;
    /// By handle index.
    std::vector<bool> enlisted_;
    std::vector<Obstacle> obstacles_;
};

/// The solver keeps no list of those whom an agent heeds, so this finds them again.
void note_passers_by(const Context& c, float range) {
    const Vec here = c.self.body.position;
    c.notes().range("avoidance", here, range);
    std::vector<Vec> others;
    c.world.each_near(here, range, [&](const Presence& other) {
        if (other.is_agent() && other.handle != c.self.handle) others.push_back(other.body.position);
    });
    std::ranges::stable_sort(others, {}, [&](Vec there) { return steering::length_squared(there - here); });
    others.resize(std::min(others.size(), static_cast<std::size_t>(steering::CrowdRules().max_neighbours)));
    for (const Vec there : others) c.notes().neighbour(here, there);
}

Trait load_avoidance(const Parameters& p) {
    p.add({Batch::Phase::before_moving, Tag("avoidance"), CrowdAvoidance()});
    return {.sense = [priority = p.quantity("priority"), horizon = p.number("horizon"),
                      range = p.number("range")](Context& c) {
        c.self.avoidance.edit() = {static_cast<int>(c(priority)), horizon, range};
        if (c.notes()) note_passers_by(c, range);
    }};
}

}  // namespace

void add_crowd(Library& library) {
    library.add_trait({"avoidance",
                       "Whatever it does, the agent gives way to other agents and to walls, on the plane (ORCA). The "
                       "whole crowd uses the longest `horizon` and `range` of its members.",
                       {Param::quantity("priority", "It ignores agents of lower priority, who do all the giving way.")
                            .otherwise(0)
                            .between(-1000, 1000),
                        Param::number("horizon", "How long a velocity should stay clear. Longer gives way earlier.")
                            .in("s")
                            .otherwise(1.5)
                            .between(0.05, 20),
                        Param::number("range", "It heeds the ten nearest agents within this.")
                            .in("units")
                            .otherwise(5)
                            .between(0, 100)}},
                      load_avoidance);
}

}  // namespace ploy::body
