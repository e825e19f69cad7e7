#include "movement/station.hpp"

#include "movement/travel.hpp"

namespace ploy::body {
namespace {

/// A curved course can meet what the straight line to its station does not.
bool pushes_into_obstacle(const Context& context, Vec push) {
    const Physique& self = context.self;
    const bool slow = steering::length(self.body.velocity) < self.stat(Stat::max_speed) / 4;
    if (!slow && !self.journey.headway.careful) return false;
    const Vec ahead = self.body.position + steering::direction(push) * self.body.radius;
    return !context.can_walk(self.body.position, ahead, 0.9F * self.body.radius);
}

}  // namespace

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
