#include "ploy/steering/crowd.hpp"

#include <algorithm>
#include <limits>

#include "catalogue.hpp"
#include "ploy/body/actor.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

/// Replaces each member's next velocity with the nearest safe one.
class GiveWay {
public:
    void operator()(const Troupe& troupe) {
        steering::CrowdRules rules{.neighbour_distance = 0, .horizon = 0};
        agents_.clear();
        member_.clear();
        for (const Actor* actor : troupe.actors) {
            const Physique& self = actor->physique();
            enlist(self, troupe.dt);
            rules.horizon = std::max(rules.horizon, self.courtesy.horizon);
            rules.neighbour_distance = std::max(rules.neighbour_distance, self.courtesy.range);
        }
        troupe.world.each_near(Vec(0.0F), unbounded, [&](const Presence& other) { add_bystander(other); });
        update_walls(troupe.world.obstacles());
        safe_.resize(agents_.size());
        if (!solver_.safe_velocities(rules, agents_, troupe.dt, safe_, troupe.parallel_for)) return;

        for (std::size_t i = 0; i < troupe.actors.size(); ++i) {
            if (safe_[i] == agents_[i].preferred_velocity) continue;
            // A safe velocity is safe only if it is taken at once, so this alone is not held to `max_acceleration`.
            Physique& self = troupe.actors[i]->physique();
            troupe.context(i).notes().arrow("safe velocity", self.body.position, Vec(safe_[i], 0));
            self.body.velocity = Vec(safe_[i], self.body.velocity.z);
            self.steering.linear.x = self.steering.linear.y = 0;
        }
    }

private:
    static constexpr float least_radius = 1e-4F;
    static constexpr float most = 9e5F;

    void enlist(const Physique& self, float dt) {
        const steering::Limits limits = self.limits();
        const Vec wanted = self.body.velocity + steering::truncate(self.steering.linear, limits.max_acceleration) * dt;
        const float speed = std::min(limits.max_speed, most);
        agents_.push_back({self.body.position, swarm_velocity(self.body.velocity), steering::truncate(wanted, speed),
                           std::clamp(self.body.radius, least_radius, most), speed, self.courtesy.priority});
        if (self.handle.index >= member_.size()) member_.resize(self.handle.index + 1);
        member_[self.handle.index] = true;
    }

    /// An agent that does not give way counts as one that outranks all.
    void add_bystander(const Presence& other) {
        if (!other.is_agent() || (other.handle.index < member_.size() && member_[other.handle.index])) return;
        if (!is_sound(other)) return;
        const Kinematics& body = other.body;
        const Vec velocity = swarm_velocity(body.velocity);
        agents_.push_back({body.position, velocity, velocity, std::clamp(body.radius, least_radius, most),
                           std::min(steering::length(body.velocity), most), std::numeric_limits<int>::max()});
    }

    void update_walls(std::span<const Obstacle> obstacles) {
        if (std::ranges::equal(obstacles, obstacles_)) return;
        obstacles_.assign(obstacles.begin(), obstacles.end());
        std::vector<steering::Obstacle<2>> walls;
        walls.reserve(obstacles.size());
        for (const Obstacle& obstacle : obstacles) walls.push_back({obstacle.from, obstacle.to, obstacle.radius});
        solver_.set_walls(walls);
    }

    steering::CrowdSolver solver_;
    std::vector<steering::CrowdAgent> agents_;
    std::vector<steering::Vec2> safe_;
    std::vector<bool> member_;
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
    p.add({Batch::Moment::before_moving, Tag("avoidance"), GiveWay()});
    return {.sense = [priority = p.quantity("priority"), horizon = p.number("horizon"),
                      range = p.number("range")](Context& c) {
        c.self.courtesy = {static_cast<int>(c(priority)), horizon, range};
        if (c.notes()) note_passers_by(c, range);
    }};
}

}  // namespace

void add_crowd(Library& library) {
    library.add_trait({"avoidance",
                       "Whatever it does, the agent gives way to other agents and to walls, on the plane (ORCA). The "
                       "whole crowd uses "
                       "the longest `horizon` and `range` of its members.",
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
