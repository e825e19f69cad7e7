#include "movement/travel.hpp"

#include <algorithm>

#include "ploy/steering/motion.hpp"

namespace ploy::body {
namespace {

using steering::direction;
using steering::distance;

/// A way that still leads somewhere is not looked for again more often than this, in seconds.
constexpr float rethink_interval = 0.25F;
/// With less than this share of its radius clear on the way to its next corner, it has been pushed off its way.
constexpr float astray = 0.25F;

/// Nearer than this, a corner is passed.
float corner_reach(const Kinematics& body) { return body.radius / 10 + 2 * least_gap(body.position); }

float contact_distance(const Context& context, const Sighting& target) {
    return target.handle.valid() || target.is_thing ? context.self.body.radius + target.body.radius : 0;
}

/// The way may be shorter without those who have moved off.
void forget_absent_blockers(Context& context) {
    Journey& journey = context.self.journey;
    const auto gone = [&](const Blocker& blocker) {
        if (!blocker.handle.valid()) return false;
        const Presence* other = context.find(blocker.handle);
        return !other || distance(other->body.position, blocker.position) > blocker.radius / 2;
    };
    if (Detour* detour = journey.detour.made(); detour && std::erase_if(detour->blockers, gone) > 0)
        detour->route.status = Route::Status::unknown;
}

bool is_at_end(const Physique& self) {
    const std::vector<Vec>& corners = self.journey.detour->route.corners;
    return corners.size() == 1 && distance(self.body.position, corners[0]) <= corner_reach(self.body);
}

/// `near` says whether it is within reach of the goal, which the end of a way that falls short may only just be.
bool has_come_to_end(const Physique& self, bool near) {
    const Route& route = self.journey.detour->route;
    if (route.status != Route::Status::falls_short) return is_at_end(self);
    return near || (is_at_end(self) && (route.query.as_near_as_possible || seconds_hindered(self) > 0));
}

bool needs_new_route(const Context& context, Vec goal) {
    const Route& route = context.self.journey.detour->route;
    const Kinematics& body = context.self.body;
    if (route.status == Route::Status::asked) return false;
    if (route.status == Route::Status::unknown) return true;
    const float moved = distance(route.query.to, goal);
    if (route.corners.empty()) return moved > body.radius || route.age >= rethink_interval;
    if (moved > corner_reach(body) && is_at_end(context.self)) return true;
    return route.age >= rethink_interval &&
           (moved > body.radius || !context.can_walk(body.position, route.corners.front(), astray * body.radius));
}

/// A point beyond the next corner, such that arriving there passes the corner slowly enough to turn.
/// With `tight` it swings out by no more than half its radius.
Vec lure(const steering::Mover<3>& mover, std::span<const Vec> corners, bool tight) {
    if (corners.size() == 1) return corners[0];
    const Vec heading = direction(corners[0] - mover.body.position);
    if (tight) {
        const float onward = std::max(steering::dot(direction(corners[1] - corners[0]), heading), 0.0F);
        const float beyond = mover.body.radius / (2 * std::max(1 - onward * onward, steering::tiny));
        return corners[0] + heading * std::min(beyond, distance(corners[0], corners[1]));
    }
    float beyond = 0;
    for (std::size_t i = 1; i < corners.size(); ++i) {
        const Vec leg = corners[i] - corners[i - 1];
        beyond += std::max(steering::dot(leg, heading), 0.0F);
        if (steering::dot(direction(leg), heading) < 0.7F) break;
    }
    return corners[0] + heading * std::max(beyond, mover.body.radius);
}

bool is_cheapest(const Context& context, Vec to) {
    const PathFinder* paths = context.paths();
    return !paths || paths->is_cheapest(context.self.body.position, to);
}

/// Whether it can make for the corner after `next`. Over dear ground it cuts no more than it must to turn.
bool has_passed(const Context& context, Vec next, Vec after) {
    const Kinematics& body = context.self.body;
    const float gap = distance(body.position, next);
    if (gap < corner_reach(body)) return true;
    return is_open(context, after) &&
           (gap < body.radius + steering::length(body.velocity) * context.dt || is_cheapest(context, after));
}

/// Gives the acceleration along a route that has corners, and drops those that it has passed.
Vec follow_route(Context& context, float speed) {
    std::vector<Vec>& corners = context.self.journey.detour.edit().route.corners;
    steering::Mover<3> mover = context.mover(speed);
    while (corners.size() > 1 && has_passed(context, corners[0], corners[1])) {
        corners.erase(corners.begin());
    }
    mover.notes.point("corner", corners[0]);
    for (const Blocker& blocker : context.self.journey.detour->blockers)
        mover.notes.circle("in the way", blocker.position, blocker.radius);
    mover.notes = {};
    // A game's ground may have edges at which no obstacle would stop it.
    return steering::arrive(mover, lure(mover, corners, context.paths() != nullptr)).linear;
}

Outcome press_on(Context& context, Vec waypoint, std::optional<Vec> linear, const TravelOptions& options) {
    head_for(context, waypoint, options.speed);
    if (!is_stuck(context, options.patience)) return {underway, linear};
    return options.as_near_as_possible ? Outcome{done} : context.fail(Cause::no_progress);
}

/// Whether other agents fill most of the room that is nearer `place` than this one.
bool is_crowded_out(const Context& context, Vec place) {
    constexpr float packed = 0.4F;
    constexpr float most_radii = 30;
    const Kinematics& body = context.self.body;
    const float gap = distance(body.position, place);
    if (seconds_hindered(context.self) < 0 || gap > most_radii * body.radius) return false;
    float filled = 0;
    context.world.each_near(place, gap, [&](const Presence& other) {
        if (other.is_agent() && context.trusts(other)) filled += other.body.radius * other.body.radius;
    });
    return filled >= packed * gap * gap;
}

Outcome go_round(Context& context, const Sighting& target, bool near, const TravelOptions& options) {
    Route& route = context.self.journey.detour.edit().route;
    const Vec there = target.body.position;
    // A target that moves is always a little way from where the last answer was for.
    if (near && route.status == Route::Status::falls_short && route.age < rethink_interval) return {done};
    if (route.status != Route::Status::asked) route.age += context.dt;
    if (needs_new_route(context, there)) {
        ask_for_route(context, there, contact_distance(context, target) + options.within, options.as_near_as_possible);
    }
    if (route.status == Route::Status::no_path) return context.fail(Cause::no_path);
    if (route.corners.empty()) {
        // The answer nearly always comes at once, so it holds its course for one tick before it brakes.
        return press_on(context, there, route.age == 0 ? std::optional(Vec(0.0F)) : std::nullopt, options);
    }
    const Vec linear = follow_route(context, options.speed);
    const bool current =
        route.status != Route::Status::asked && distance(route.query.to, there) <= corner_reach(context.self.body);
    if (current && has_come_to_end(context.self, near)) return {done, linear};
    return press_on(context, route.corners[0], linear, options);
}

/// A curved course can meet what the straight line to its station does not.
bool pushes_into_obstacle(const Context& context, Vec push) {
    const Physique& self = context.self;
    if (!self.journey.headway.careful && !is_crawling(self)) return false;
    const Vec ahead = self.body.position + steering::direction(push) * self.body.radius;
    return !context.can_walk(self.body.position, ahead, 0.9F * self.body.radius);
}

}  // namespace

float gap_to(const Context& context, const Sighting& target) {
    return distance(context.self.body.position, target.body.position) - contact_distance(context, target);
}

Vec place_beside(const Context& context, const Sighting& target, float gap) {
    return target.body.position + steering::truncate(context.self.body.position - target.body.position,
                                                     contact_distance(context, target) + gap);
}

Vec nearest_on_leg(Vec from, Vec to, Vec point) {
    const steering::Clearance<3> away = steering::clearance(Obstacle{from, to}, point);
    return point - away.normal * away.distance;
}

bool is_open(const Context& context, Vec to) {
    const Journey& journey = context.self.journey;
    const Kinematics& body = context.self.body;
    if (!journey.detour.made() && context.is_open_ground()) return true;
    // A little under its radius, since it may be touching a wall that it goes along.
    const float give =
        journey.headway.careful ? 0 : std::min(body.radius / 20, body.radius / 100 + least_gap(body.position));
    const auto blocks = [&](const Blocker& blocker) {
        const Obstacle post = as_obstacle(blocker);
        return !steering::is_clear<3>({&post, 1}, body.position, to, body.radius - give);
    };
    return (journey.detour->hemmed_in || std::ranges::none_of(journey.detour->blockers, blocks)) &&
           context.can_walk(body.position, to, body.radius - give);
}

bool is_clear_by(const steering::ObstacleTree& obstacles, Vec place, float room) {
    bool is_clear = true;
    obstacles.each_near(place, room, [&](std::uint32_t index) {
        is_clear = is_clear && steering::clearance(obstacles[index], place).distance >= room;
    });
    return is_clear;
}

void forget_route(Context& context) {
    if (context.owns_journey) context.self.journey.forget_route();
}

void ask_for_route(Context& context, Vec to, float within, bool as_near_as_possible) {
    Journey& journey = context.self.journey;
    const Kinematics& body = context.self.body;
    journey.detour.edit().hemmed_in = false;
    journey.detour.edit().route.become(Route::Status::asked);
    journey.detour.edit().route.query = {body.position, to, body.radius, within, as_near_as_possible, context.planar()};
}

Outcome travel(Context& context, const Sighting& target, const TravelOptions& options) {
    Journey& journey = context.self.journey;
    const Vec here = context.self.body.position;
    const Vec there = target.body.position;
    const Vec stop = place_beside(context, target, 0);
    const bool near = gap_to(context, target) <= std::max(options.within, least_gap(there));
    const auto straight = [&] {
        return steering::arrive(context.mover(options.speed), stop, target.body.velocity).linear;
    };

    if (near && context.can_walk(here, there, 0)) {
        forget_route(context);
        return {done, straight()};
    }
    if (!context.owns_journey) return {underway, straight()};
    journey.headway.finds_way = true;
    if (!context.self.can_move()) return options.as_near_as_possible ? Outcome{done} : context.fail(Cause::no_progress);
    if (options.as_near_as_possible && is_crowded_out(context, there)) return {done};
    if (journey.detour->route.status != Route::Status::asked) forget_absent_blockers(context);
    if (!is_open(context, stop) || !context.can_walk(stop, there, 0) || !is_cheapest(context, stop))
        return go_round(context, target, near, options);
    journey.forget_route();
    return press_on(context, there, straight(), options);
}

std::optional<Vec> keep_station(Context& context, Vec station, std::optional<Vec> push, float speed) {
    const Physique& self = context.self;
    if (!context.owns_journey || !push || (context.world.obstacles().empty() && !context.paths())) return push;
    const bool there = steering::distance(self.body.position, station) <= self.body.radius;
    if (there || (is_open(context, station) && !pushes_into_obstacle(context, *push))) {
        forget_route(context);
        return push;
    }
    if (!self.journey.headway.careful) {
        head_for(context, station, speed);
        return push;
    }
    const Outcome going = travel(context, Sighting::at(station), {.speed = speed, .as_near_as_possible = true});
    // It stays on its way while it waits there, so that it does not go back to pushing at the obstacle.
    if (going.progress == done) head_for(context, station, speed);
    return going.linear;
}

}  // namespace ploy::body
