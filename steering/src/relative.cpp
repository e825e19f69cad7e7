#include "ploy/steering/relative.hpp"

#include "control.hpp"
#include "instantiate.hpp"
#include "segment.hpp"

namespace ploy::steering {
namespace {

template <int D>
Vec<D> in_frame_of(const Body<D>& leader, Vec<D> offset) {
    const Vec<D> left = left_of(leader.forward);
    Vec<D> world = leader.forward * offset.x + left * offset.y;
    if constexpr (D == 3) world += glm::cross(leader.forward, left) * offset.z;
    return world;
}

template <int D>
Spin<D> orbit_pole(const OrbitSettings& settings) {
    const float sign = settings.clockwise ? -1.0F : 1.0F;
    if constexpr (D == 2) {
        return sign;
    } else {
        return direction(settings.axis, axis<3>(2)) * sign;
    }
}

/// Where a ball of `room` leaves the obstacle on its way from the middle, straight away from the threat.
template <int D>
Vec<D> behind_obstacle(const Obstacle<D>& obstacle, Vec<D> threat, float room) {
    const Vec<D> middle = threat + flattened_for(obstacle, (obstacle.from + obstacle.to) * 0.5F - threat);
    const float beyond = distance(obstacle.from, obstacle.to) + obstacle.radius + room + 1;
    const Vec<D> outside = middle + direction(middle - threat, axis<D>(0)) * beyond;
    const auto hit = raycast<D>({&obstacle, 1}, outside, middle, room);
    return hit ? hit->position : outside;
}

/// A point to head for, `room` clear of the end of the obstacle that gives the shorter way to `goal`.
template <int D>
Vec<D> way_round(const Obstacle<D>& obstacle, Vec<D> here, Vec<D> goal, float room) {
    Vec<D> end = here + flattened_for(obstacle, obstacle.from - here);
    Vec<D> other = here + flattened_for(obstacle, obstacle.to - here);
    if (distance(here, other) + distance(other, goal) < distance(here, end) + distance(end, goal)) {
        std::swap(end, other);
    }
    const Vec<D> to_here = direction(here - end);
    const Vec<D> to_goal = direction(flattened_for(obstacle, goal - end));
    const Vec<D> tip = direction(end - other, direction(to_here + to_goal, left_of(to_here)));
    const Spin<D> turn = rotation_between(to_here, tip) + rotation_between(tip, to_goal);
    return end + direction(swept(to_here, turn) + to_here * (0.1F * length(turn))) * (obstacle.radius + room);
}

}  // namespace

template <int D>
Steering<D> keep_distance(const Mover<D>& self, const Body<D>& other, float nearest, float furthest) {
    self.notes.circle("nearest", other.position, nearest);
    self.notes.circle("furthest", other.position, furthest);
    // Aiming a little inside the band means that it is entered, and not only approached.
    const float inset = 0.1F * std::max(furthest - nearest, 0.0F);
    const float gap = distance(self.body.position, other.position);
    const float wanted = std::max(std::min(gap, furthest - inset), nearest + inset);
    if (wanted == gap) return match_velocity(self, Vec<D>(0.0F));
    const Vec<D> outward = direction(self.body.position - other.position, -self.body.forward);
    const float drift = dot(other.velocity, outward);
    return arrive(self, other.position + outward * wanted, outward * (drift * (wanted - gap) > 0 ? drift : 0));
}

template <int D>
Steering<D> orbit(const Mover<D>& self, const Body<D>& centre, const OrbitSettings& settings) {
    const float radius = std::max(settings.radius, tiny);
    const Spin<D> pole = orbit_pole<D>(settings);
    const auto in_plane = [&](Vec<D> v) { return direction(-swept(swept(v, pole), pole)); };
    Vec<D> outward = in_plane(self.body.position - centre.position);
    for (int i = 0; i < 2 && outward == Vec<D>(0.0F); ++i) outward = in_plane(axis<D>(i));
    const Vec<D> tangent = swept(outward, pole);
    const Vec<D> gap = centre.position + outward * radius - self.body.position;

    const float spare = std::max(self.limits.max_speed - length(centre.velocity), 0.0F);
    const float speed = std::min({settings.speed, spare, std::sqrt(0.8F * self.limits.max_acceleration * radius)});
    const Vec<D> desired = centre.velocity + tangent * speed + BrakingCurve::gentle(self).rate(gap * 0.5F);
    const float round = dot(self.body.velocity - centre.velocity, tangent);
    const float inward = round * round / std::max(radius, distance(self.body.position, centre.position));
    self.notes.circle("orbit", centre.position, radius);
    return push(self, match_velocity(self, desired).linear - outward * inward);
}

template <int D>
Vec<D> formation_place(const Body<D>& leader, Vec<D> offset) {
    return leader.position + in_frame_of(leader, offset);
}

template <int D>
Steering<D> offset_pursuit(const Mover<D>& self, const Body<D>& leader, Vec<D> offset) {
    const Vec<D> arm = in_frame_of(leader, offset);
    self.notes.line("offset", leader.position, leader.position + arm);
    return arrive(self, leader.position + arm, leader.velocity + swept(arm, leader.spin));
}

template <int D>
Steering<D> follow_leader(const Mover<D>& self, const Body<D>& leader, float behind) {
    const Vec<D> ahead = course(leader);
    const Vec<D> offset = self.body.position - leader.position;
    const Vec<D> aside = across(offset, ahead);
    const float width = 1.5F * (self.body.radius + leader.radius);
    const float along = dot(offset, ahead);
    Vec<D> place = -ahead * behind;
    if (along > 0) {
        // It goes round the leader: out to the side first, and only then back.
        const float cleared = std::clamp(3 * length(aside) / std::max(width, tiny) - 2, 0.0F, 1.0F);
        place = direction(aside, left_of(ahead)) * width + ahead * (along - (along + behind) * cleared);
    }
    return arrive(self, leader.position + place, leader.velocity);
}

template <int D>
Steering<D> interpose(const Mover<D>& self, const Body<D>& first, const Body<D>& second, float share) {
    self.notes.line("between", first.position, second.position);
    return arrive(self, first.position + (second.position - first.position) * share,
                  first.velocity + (second.velocity - first.velocity) * share);
}

template <int D>
std::optional<Vec<D>> hiding_place(const Body<D>& body, Vec<D> threat, Obstacles<D> obstacles, float margin) {
    std::optional<Vec<D>> best;
    for (const Obstacle<D>& obstacle : obstacles) {
        const Vec<D> place = behind_obstacle(obstacle, threat, body.radius + margin);
        if (best && distance(body.position, place) >= distance(body.position, *best)) continue;
        const auto in_the_way = [&](const Obstacle<D>& other) {
            return clearance(other, place).distance < 0.99F * body.radius;
        };
        if (std::ranges::none_of(obstacles, in_the_way)) best = place;
    }
    return best;
}

template <int D>
Steering<D> hide(const Mover<D>& self, const Body<D>& threat, Obstacles<D> obstacles, float margin) {
    const auto place = hiding_place(self.body, threat.position, obstacles, margin);
    if (!place) return evade(self, threat);
    self.notes.line("blocked sight", threat.position, *place);
    const auto blocked = raycast(obstacles, self.body.position, *place, self.body.radius);
    if (!blocked) return arrive(self, *place);
    return arrive(self, way_round(obstacles[blocked->obstacle], self.body.position, *place, self.body.radius + margin));
}

PLOY_IN_2D_AND_3D(keep_distance);
PLOY_IN_2D_AND_3D(orbit);
PLOY_IN_2D_AND_3D(formation_place);
PLOY_IN_2D_AND_3D(offset_pursuit);
PLOY_IN_2D_AND_3D(follow_leader);
PLOY_IN_2D_AND_3D(interpose);
PLOY_IN_2D_AND_3D(hiding_place);
PLOY_IN_2D_AND_3D(hide);

}  // namespace ploy::steering
