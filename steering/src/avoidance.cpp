#include "ploy/steering/avoidance.hpp"

#include <glm/common.hpp>

#include "control.hpp"
#include "instantiate.hpp"

namespace ploy::steering {
namespace {

/// How far ahead to look: never less than it takes to stop.
template <int D>
float look_distance(const Mover<D>& self, const Caution& caution) {
    const float speed = length(self.body.velocity);
    return speed * std::max(caution.horizon, 0.75F * speed / std::max(self.limits.max_acceleration, tiny) + self.dt);
}

/// Turns away from a surface that lies ahead. `urgency` runs from 0 at the end of the feeler to 1 at the body.
template <int D>
Vec<D> swerve(const Mover<D>& self, Vec<D> normal, float urgency) {
    const Vec<D> ahead = course(self.body);
    const Vec<D> aside = across(normal, ahead);
    const Vec<D> side = length_squared(aside) > 1e-6F ? direction(aside) : left_of(ahead);
    const float head_on = std::max(-dot(normal, ahead), 0.0F);
    return side * (self.limits.max_acceleration * std::min(urgency * (1 + 2 * head_on), 1.0F));
}

/// Stops the approach to a surface before `room` is used up, and backs out once it is.
template <int D>
Vec<D> brake_before(const Mover<D>& self, Vec<D> normal, float room) {
    const float closing = -dot(self.body.velocity, normal);
    const BrakingCurve curve = BrakingCurve::gentle(self);
    const float allowed = room > 0 ? 0.8F * curve.speed(room) : -curve.speed(-room);
    return normal * (std::max(closing - allowed, 0.0F) * 2 * gain(self));
}

/// How far inside the region a point is, and the way further in.
template <int D>
Clearance<D> depth_in(const Region<D>& region, Vec<D> point) {
    const Vec<D> offset = point - region.centre;
    const Vec<D> beyond = offset - glm::clamp(offset, -region.half_size, region.half_size);
    if (beyond != Vec<D>(0.0F)) return {region.radius - length(beyond), -direction(beyond)};
    Clearance<D> nearest{.distance = std::numeric_limits<float>::max()};
    for (int i = 0; i < D; ++i) {
        const float depth = region.radius + region.half_size[i] - std::abs(offset[i]);
        if (depth < nearest.distance) nearest = {depth, axis<D>(i) * (offset[i] > 0 ? -1.0F : 1.0F)};
    }
    return nearest;
}

/// The part of a region where the centre of a ball may be.
template <int D>
Region<D> shrunk(Region<D> region, float by) {
    region.half_size = glm::max(region.half_size - std::max(by - region.radius, 0.0F), 0.0F);
    region.radius = std::max(region.radius - by, 0.0F);
    return region;
}

}  // namespace

template <int D>
Steering<D> avoid_obstacles(const Mover<D>& self, Obstacles<D> obstacles, const Caution& caution) {
    const Vec<D> here = self.body.position;
    const float reach = look_distance(self, caution);
    const Vec<D> tip = here + course(self.body) * reach;
    const float width = self.body.radius + caution.margin;
    self.notes.line("feeler", here, tip);
    Vec<D> sum(0.0F);
    if (const auto hit = raycast(obstacles, here, tip, width); hit && reach > tiny) {
        self.notes.arrow("obstacle", hit->position - hit->normal * width, hit->normal);
        // The swerve fades as the body slows, or it could never rest against the margin.
        const float pace = std::min(4 * length(self.body.velocity) / std::max(self.limits.max_speed, tiny), 1.0F);
        sum = swerve(self, hit->normal, 1 - hit->distance / reach) * pace;
    }
    for (const Obstacle<D>& obstacle : obstacles) {
        const Clearance<D> gap = clearance(obstacle, here);
        const float room = gap.distance - width;
        if (room < 0 || (room < reach && !is_clear<D>({&obstacle, 1}, here, tip, width))) {
            sum += brake_before(self, gap.normal, room);
        }
    }
    return push(self, sum);
}

template <int D>
Steering<D> avoid_collisions(const Mover<D>& self, const Group<D>& group, const Caution& caution) {
    float soonest = caution.horizon;
    const Body<D>* threat = nullptr;
    Vec<D> dodge(0.0F);
    for (std::size_t i = 0; i < group.bodies.size(); ++i) {
        const Body<D>& other = group.bodies[i];
        const Vec<D> offset = other.position - self.body.position;
        const Vec<D> approach = self.body.velocity - other.velocity;
        const float speed = length(approach);
        if (i == group.own || speed <= tiny || dot(offset, approach) <= 0) continue;
        const Vec<D> unit = approach / speed;
        const Vec<D> miss = across(offset, unit);
        const float width = self.body.radius + other.radius + caution.margin;
        const float inside = width * width - length_squared(miss);
        if (inside <= 0) continue;
        const float time = std::max(dot(offset, unit) - std::sqrt(inside), 0.0F) / speed;
        if (time >= soonest) continue;
        soonest = time;
        threat = &other;
        // Head on, each goes to its own left, so the two part without being told.
        const Vec<D> side = length_squared(miss) > 1e-8F ? -direction(miss) : left_of(unit);
        const float left = std::max(time, self.response + self.dt);
        dodge = side * (4 * (width - length(miss)) / (left * left));
        if (time == 0) dodge -= direction(offset) * (dot(approach, direction(offset)) * gain(self));
    }
    if (!threat) return {};
    self.notes.line("collision course", threat->position, threat->position + threat->velocity * soonest);
    self.notes.circle("collision", self.body.position + self.body.velocity * soonest, self.body.radius);
    return push(self, dodge);
}

template <int D>
Steering<D> contain(const Mover<D>& self, const Region<D>& region, const Caution& caution) {
    const Region<D> inner = shrunk(region, self.body.radius + caution.margin);
    const float reach = look_distance(self, caution);
    const Vec<D> tip = self.body.position + course(self.body) * reach;
    self.notes.line("feeler", self.body.position, tip);
    const Clearance<D> now = depth_in(inner, self.body.position);
    const Clearance<D> ahead = depth_in(inner, tip);
    if (now.distance >= 0 && ahead.distance >= 0) return {};
    Vec<D> sum = brake_before(self, now.normal, now.distance);
    if (ahead.distance < std::min(now.distance, 0.0F) && reach > tiny) {
        self.notes.arrow("edge", tip, ahead.normal * -ahead.distance);
        const float urgency = std::min(-ahead.distance / reach, 1.0F);
        sum += swerve(self, ahead.normal, urgency) + ahead.normal * (self.limits.max_acceleration * urgency);
    }
    return push(self, sum);
}

PLOY_IN_2D_AND_3D(avoid_obstacles);
PLOY_IN_2D_AND_3D(avoid_collisions);
PLOY_IN_2D_AND_3D(contain);

}  // namespace ploy::steering
