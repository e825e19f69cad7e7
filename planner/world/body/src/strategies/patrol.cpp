#include "strategies/patrol.hpp"

#include <algorithm>
#include <cmath>

#include "aim.hpp"
#include "catalogue.hpp"
#include "movement/travel.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/core/detail/hasher.hpp"
#include "species_data.hpp"
#include "values.hpp"

namespace ploy::body {
namespace {

std::uint64_t fingerprint_of(const PatrolRoute& route) {
    ploy::detail::Hasher hasher;
    hasher.word(Tag(route.name).value());
    hasher.word(route.stops());
    for (const Waypoint& waypoint : route.waypoints) {
        const Vec at = waypoint.position;
        for (const float number : {at.x, at.y, at.z, waypoint.pause, waypoint.heading.value_or(unbounded)})
            hasher.number(number);
    }
    return hasher.value();
}

/// Walks the agent's own route. All its progress is in `Habits::patrol`, so that any action can go on from there.
class Patroller {
public:
    explicit Patroller(const Parameters& p)
        : has_begun_(p.cell<std::uint32_t>()),
          speed_(p.quantity("speed", unbounded)),
          within_(p.quantity("within")),
          patience_(p.quantity("patience")),
          spreads_out_(p.flag("spread_out")) {
        p.uses_journey(JourneyUse::endless);
        p.add(patrol_spacing());
    }

    Outcome operator()(Context& c) const {
        Patrol& patrol = c.self.habits.edit().patrol;
        if (!patrol.route) return hold_post(c);
        if (!patrol.stop) patrol.stop = nearest_stop(c);
        const bool resumes = std::exchange(c[has_begun_], 1U) == 0;
        const bool has_left = gap_to_stop(c) > leeway(c);
        if (patrol.paused && resumes && has_left) go_on(c);
        if (spreads_out_ && c.self.can_move()) patrol.speed = std::min(c(speed_), c.self.stat(Stat::max_speed));
        c.notes().point("waypoint", place_of(c, *patrol.stop));
        return patrol.paused ? pause(c) : walk(c);
    }

private:
    [[nodiscard]] static Vec place_of(const Context& c, std::size_t stop) {
        return c.flat(c.self.habits->patrol.route->stop(stop).position);
    }
    [[nodiscard]] static float gap_to_stop(const Context& c) {
        return steering::distance(c.self.body.position, place_of(c, *c.self.habits->patrol.stop));
    }
    /// This near a waypoint, it has not left it.
    [[nodiscard]] float leeway(const Context& c) const { return c(within_) + 2 * c.self.body.radius; }

    [[nodiscard]] static std::uint32_t nearest_stop(const Context& c) {
        const std::vector<Waypoint>& waypoints = c.self.habits->patrol.route->waypoints;
        const auto gap = [&](const Waypoint& one) {
            return steering::distance(c.flat(one.position), c.self.body.position);
        };
        return static_cast<std::uint32_t>(std::ranges::min_element(waypoints, {}, gap) - waypoints.begin());
    }

    static void go_on(Context& c) {
        Patrol& patrol = c.self.habits.edit().patrol;
        patrol.stop = static_cast<std::uint32_t>((*patrol.stop + 1) % patrol.route->stops());
        patrol.paused.reset();
        patrol.held = 0;
        if (c.owns_journey) c.self.journey.forget_way();
    }

    [[nodiscard]] static Outcome stand(const Context& c, std::optional<Vec> facing) {
        return {running, std::nullopt, facing ? std::optional(steering::align(c.mover(), *facing).angular) : facing};
    }

    [[nodiscard]] Outcome hold_post(Context& c) const {
        const Vec post = c.flat(c.self.home);
        if (!c.self.can_move()) return stand(c, c.self.habits->patrol.post_facing);
        const Outcome going = travel(c, Sighting::at(post), {c(within_), c(speed_), true, c(patience_)});
        if (going.progress == done) return stand(c, c.self.habits->patrol.post_facing);
        return going.progress == failed ? going : Outcome{running, going.linear};
    }

    [[nodiscard]] Outcome pause(Context& c) const {
        Patrol& patrol = c.self.habits.edit().patrol;
        const Waypoint& waypoint = patrol.route->stop(*patrol.stop);
        patrol.paused = std::min(*patrol.paused + c.dt, waypoint.pause);
        // A lone waypoint is a post, which it leaves only to come back after a shove.
        const bool is_post = patrol.route->stops() == 1;
        if (is_post ? gap_to_stop(c) > leeway(c) : *patrol.paused >= waypoint.pause - c.dt / 2) go_on(c);
        if (!waypoint.heading) return stand(c, std::nullopt);
        return stand(c, steering::from_heading<3>(steering::radians(std::fmod(*waypoint.heading, 360.0F))));
    }

    [[nodiscard]] Outcome walk(Context& c) const {
        Patrol& patrol = c.self.habits.edit().patrol;
        const Kinematics& body = c.self.body;
        const Vec place = place_of(c, *patrol.stop);
        const bool stops_there = patrol.route->stop(*patrol.stop).pause > 0 || patrol.route->stops() == 1;
        const float stride = steering::length(body.velocity) * c.dt;
        const float within = stops_there ? c(within_) : std::max({c(within_), body.radius, stride});
        const float speed = spreads_out_ ? std::min(c(speed_), patrol.allowed_speed) : c(speed_);
        if (!c.self.can_move() && gap_to_stop(c) > within) return c.fail(Cause::no_progress);
        if (speed == 0) {
            patrol.held += c.dt;
            return stand(c, std::nullopt);
        }

        const Outcome going = travel(c, Sighting::at(place), {within, speed, true, c(patience_)});
        const bool is_straight = c.self.journey.detour->route.status == Route::Status::unknown && going.linear;
        const std::optional<Vec> linear =
            stops_there || !is_straight ? going.linear : steering::arrive(c.mover(speed), beyond_stop(c)).linear;
        return going.progress == underway ? Outcome{running, linear} : reach_stop(c, stops_there, linear);
    }

    /// Arriving there passes the waypoint no faster than the turn after it allows.
    [[nodiscard]] static Vec beyond_stop(const Context& c) {
        const std::uint32_t stop = *c.self.habits->patrol.stop;
        const Vec place = place_of(c, stop);
        const Vec next_leg = place_of(c, stop + 1) - place;
        const Vec way = steering::direction(place - c.self.body.position);
        const float onward = std::max(steering::dot(steering::direction(next_leg), way), 0.0F);
        const float beyond = c.self.body.radius * onward / std::max(1 - onward * onward, steering::tiny);
        return place + way * std::min(beyond, steering::length(next_leg));
    }

    /// It has come as near as it can. One shut door should not end a patrol, so only a whole round of misses does.
    [[nodiscard]] Outcome reach_stop(Context& c, bool stops_there, std::optional<Vec> linear) const {
        Patrol& patrol = c.self.habits.edit().patrol;
        const float next_leg = steering::distance(place_of(c, *patrol.stop), place_of(c, *patrol.stop + 1));
        const float stride = steering::length(c.self.body.velocity) * c.dt;
        const bool is_near = patrol.route->stops() == 1 || gap_to_stop(c) <= std::max(leeway(c), next_leg / 2) + stride;
        const Cause cause = is_stuck(c, c(patience_)) ? Cause::no_progress : Cause::no_path;
        patrol.missed = is_near ? 0 : patrol.missed + 1;
        if (is_near && stops_there) {
            patrol.paused = 0;
            return pause(c);
        }
        go_on(c);
        if (patrol.missed < patrol.route->stops()) return {running, linear};
        patrol.missed = 0;
        return c.fail(cause);
    }

    Cell<std::uint32_t> has_begun_;
    Quantity speed_;
    Quantity within_;
    Quantity patience_;
    bool spreads_out_;
};

}  // namespace

std::string_view fault_in(const PatrolRoute& route) {
    if (route.waypoints.empty()) return "a route needs at least one waypoint";
    for (const Waypoint& waypoint : route.waypoints) {
        if (!is_sound(waypoint.position)) return "a waypoint's position must be finite, and within 1e15 of the origin";
        if (!is_amount(waypoint.pause)) return "a waypoint's pause must be finite and not negative";
        if (!std::isfinite(waypoint.heading.value_or(0))) return "a waypoint's heading must be finite";
    }
    return {};
}

Result<> Actor::set_route(std::shared_ptr<const PatrolRoute> route) {
    if (const std::string_view fault = route ? fault_in(*route) : std::string_view(); !fault.empty())
        return ploy::detail::noted(mind_, Error(std::string(fault)));
    if (!route && !physique_.habits->patrol.route) return {};
    Patrol& patrol = physique_.habits.edit().patrol;
    const std::uint64_t fingerprint = route ? fingerprint_of(*route) : 0;
    if (fingerprint != patrol.fingerprint)
        patrol = {.route = std::move(route), .fingerprint = fingerprint, .post_facing = patrol.post_facing};
    return {};
}

bool Species::patrols() const { return std::ranges::count(data_->batches, patrol_batch_key, &Batch::key) > 0; }

void add_patrolling(Library& library) {
    library.add_strategy(
        {"patrol",
         "Walks the agent's own `route` without end, round obstacles. After an interruption it goes on to the waypoint "
         "that it had not reached. With no route, it stands where the agent began.",
         {speed_param(), length_param("within", "How near it comes to a waypoint at which it pauses.", 0.1),
          Param::flag("spread_out", "It drops back from others on its route, until they are evenly spaced.", true),
          time_param("patience", "It gives up a waypoint after getting nowhere for about this long.", usual_patience)}},
        [](const Parameters& p) { return Patroller(p); });
}

}  // namespace ploy::body
