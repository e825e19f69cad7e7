#include "travel.hpp"

#include <algorithm>

#include "director.hpp"
#include "ploy/steering/motion.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

using steering::direction;
using steering::distance;

/// A way is not looked for more often than this, in seconds.
constexpr float rethink_interval = 0.25F;
/// The share of its radius that a body must keep clear to cut a corner. Under 1, since it may be touching a wall.
constexpr float snug = 0.95F;
/// With less than this share clear on the way to its next corner, it has been pushed off its way.
constexpr float astray = 0.25F;
/// Nearer than this, in units, a corner is passed.
constexpr float at_corner = 0.05F;

float contact_distance(const Context& context, const Sighting& target) {
    return target.handle.valid() ? context.self.body.radius + target.body.radius : 0;
}

/// False if there is no way.
bool keep_route(Context& context, const PathFinder& paths, Vec goal, float slack) {
    Route& route = context.self.route;
    const Kinematics& body = context.self.body;
    route.age += context.dt;
    if (route.blocked && route.age < rethink_interval) return false;
    const bool stale =
        route.corners.empty() || (route.age >= rethink_interval &&
                                  (distance(route.goal, goal) > body.radius ||
                                   !paths.can_walk(body.position, route.corners.front(), astray * body.radius)));
    if (stale) {
        route.goal = goal;
        route.age = 0;
        bool found = paths.find_path(body.position, goal, body.radius, route.corners);
        if (found && !std::ranges::all_of(route.corners, [](Vec corner) { return is_sound(corner); })) {
            Director::blame(context, "the path finder gave a corner that is not finite");
            found = false;
        }
        for (Vec& corner : route.corners) corner = context.flat(corner);
        route.blocked = !found || route.corners.empty() || distance(route.corners.back(), goal) > slack;
        if (route.blocked) {
            route.corners.clear();
            return false;
        }
    }
    while (route.corners.size() > 1 && (distance(body.position, route.corners[0]) < at_corner ||
                                        paths.can_walk(body.position, route.corners[1], snug * body.radius))) {
        route.corners.erase(route.corners.begin());
    }
    return true;
}

/// A point beyond the next corner, such that arriving there passes the corner slowly enough to turn.
Vec lure(const steering::Mover<3>& mover, std::span<const Vec> corners) {
    if (corners.size() == 1) return corners[0];
    const Vec heading = direction(corners[0] - mover.body.position);
    float beyond = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Vec leg = corners[i] - corners[i - 1];
        beyond += std::max(steering::dot(leg, heading), 0.0F);
        if (steering::dot(direction(leg), heading) < 0.7F) break;
    }
    return corners[0] + heading * std::max(beyond, mover.body.radius);
}

}  // namespace

float gap_to(const Context& context, const Sighting& target) {
    return distance(context.self.body.position, target.body.position) - contact_distance(context, target);
}

Outcome travel(Context& context, const Sighting& target, float within, float speed) {
    const steering::Mover<3> mover = context.mover(speed);
    const Kinematics& body = mover.body;
    const Vec there = target.body.position;
    const float contact = contact_distance(context, target);
    const float stand_off = std::min(contact, distance(body.position, there));
    const Vec stop = there + direction(body.position - there) * stand_off;
    const PathFinder* paths = context.world.paths();
    const bool near = gap_to(context, target) <= within;
    const auto straight = [&](Progress progress) {
        context.self.route.forget();
        return Outcome{progress, steering::arrive(mover, stop, target.body.velocity).linear};
    };

    if (near && (!paths || paths->can_walk(body.position, there, 0))) return straight(done);
    if (!context.self.can_move()) return {failed};
    if (!paths || (paths->can_walk(body.position, stop, snug * body.radius) && paths->can_walk(stop, there, 0))) {
        return straight(underway);
    }
    // A target against a wall is reached by standing as near as the body fits; one deep inside a rock is not.
    if (!keep_route(context, *paths, there, 1.5F * body.radius + contact + within)) return {failed};
    const std::span<const Vec> corners = context.self.route.corners;
    const bool at_end = corners.size() == 1 && distance(body.position, corners[0]) <= std::max(within, at_corner);
    steering::Mover<3> quiet = mover;
    quiet.notes = {};
    mover.notes.point("corner", corners[0]);
    return {at_end ? done : underway, steering::arrive(quiet, lure(mover, corners)).linear};
}

}  // namespace ploy::body
