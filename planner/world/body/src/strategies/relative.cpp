#include "ploy/steering/relative.hpp"

#include <algorithm>

#include "aim.hpp"
#include "catalogue.hpp"
#include "movement/travel.hpp"

// Strategies that hold a place in relation to others. None has an end of its own.
namespace ploy::body {
namespace {

using Mover = steering::Mover<3>;

/// What one of these strategies wants in one tick.
struct Station {
    Vec place;
    steering::Steering<3> push;
};

/// Travels to an action's target, before its `duration` starts. Empty once the agent has been within `reach` of it.
std::optional<Outcome> approach_target(Context& c, const Sighting& target, float reach, float speed) {
    std::optional<Arrival>& arrival = c.self.journey.arrival.edit();
    if (arrival || !c.owns_journey) return std::nullopt;
    const Outcome going = travel(c, Sighting::at(target.body.position), {reach + c.self.body.radius, speed});
    if (going.progress != done) return going;
    arrival = {target.body.position, gap_to(c, target)};
    return std::nullopt;
}

/// `behaviour` is given the context, the mover and the target's body. With a `reach`, it is done at a distance from
/// the target, and an action first travels that near.
template <class Behaviour>
Library::Run relative_to_aim(const Parameters& p, Behaviour behaviour, std::optional<Quantity> reach = {}) {
    p.uses_journey(JourneyUse::endless);
    const Aim aim = Aim::leading(p, Aim::Otherwise::home);
    if (!aim.is_actions_target()) reach.reset();
    return [aim, reach = std::move(reach), speed = p.quantity("speed", unbounded),
            behaviour = std::move(behaviour)](Context& c) -> Outcome {
        const auto target = aim(c);
        if (!target) return {};
        if (const auto going = reach ? approach_target(c, *target, c(*reach), c(speed)) : std::nullopt) return *going;
        const Station station = behaviour(c, c.mover(c(speed)), target->body);
        return {running, keep_station(c, c.flat(station.place), station.push.linear, c(speed))};
    };
}

/// The first place well ahead on the circle where the body fits.
Vec next_on_orbit(const Context& c, Vec centre, const steering::OrbitSettings& orbit) {
    constexpr int steps = 12;
    const Vec outward = steering::direction(c.self.body.position - centre, c.self.body.forward) * orbit.radius;
    const Vec step = orbit.axis * ((orbit.clockwise ? -2.0F : 2.0F) * steering::pi / steps);
    for (int i = 2; i < steps; ++i) {
        const Vec place = centre + steering::rotated(outward, step * static_cast<float>(i));
        if (std::ranges::all_of(c.world.obstacles(), [&](const Obstacle& obstacle) {
                return steering::clearance(obstacle, place).distance >= c.self.body.radius;
            }))
            return place;
    }
    return c.self.body.position;
}

Description describe_relative(std::string_view kind, std::string_view help, std::string_view about) {
    return Aim::describe(kind, help, about, Aim::Otherwise::home).with({speed_param()});
}

Library::Run load_keep_distance(const Parameters& p) {
    const Quantity max = p.quantity("max");
    const auto behaviour = [min = p.quantity("min"), max](Context& c, const Mover& self, const Kinematics& other) {
        const float furthest = std::max(c(min), c(max));
        const Vec offset = self.body.position - other.position;
        const float wanted = std::clamp(steering::length(offset), c(min), furthest);
        return Station{other.position + steering::direction(offset) * wanted,
                       steering::keep_distance(self, other, c(min), furthest)};
    };
    return relative_to_aim(p, behaviour, max);
}

Library::Run load_orbit(const Parameters& p) {
    const Quantity radius = p.quantity("radius");
    const auto behaviour = [radius, clockwise = p.flag("clockwise"),
                            axis = steering::direction(p.point("axis"), Vec(0, 0, 1))](Context& c, const Mover& self,
                                                                                       const Kinematics& centre) {
        const steering::OrbitSettings orbit{c(radius), unbounded, clockwise, c.planar() ? Vec(0, 0, 1) : axis};
        const bool held_up = c.self.journey.headway.careful || is_crawling(c.self, self.limits.max_speed);
        return Station{held_up ? next_on_orbit(c, centre.position, orbit) : self.body.position,
                       steering::orbit(self, centre, orbit)};
    };
    return relative_to_aim(p, behaviour, radius);
}

Library::Run load_offset_pursuit(const Parameters& p) {
    return relative_to_aim(p, [offset = p.has("offset") ? p.point("offset") : Vec(-2, 0, 0)](
                                  Context& c, const Mover& self, const Kinematics& leader) {
        return Station{steering::formation_place(leader, c.flat(offset)),
                       steering::offset_pursuit(self, leader, c.flat(offset))};
    });
}

Library::Run load_follow_leader(const Parameters& p) {
    return relative_to_aim(p, [behind = p.quantity("behind")](Context& c, const Mover& self, const Kinematics& leader) {
        // The place behind a leader who has just turned a corner may be on the wrong side of the wall.
        const Vec place = leader.position - leader.forward * c(behind);
        return Station{c.can_walk(leader.position, place, 0) ? place : leader.position,
                       steering::follow_leader(self, leader, c(behind))};
    });
}

Library::Run load_interpose(const Parameters& p) {
    return relative_to_aim(p, [ward = p.target("protect"), share = p.quantity("share")](Context& c, const Mover& self,
                                                                                        const Kinematics& threat) {
        const Kinematics first = (ward ? find_any(c, *ward) : std::nullopt).value_or(Sighting::at(c.self.home)).body;
        return Station{first.position + (threat.position - first.position) * c(share),
                       steering::interpose(self, first, threat, c(share))};
    });
}

Library::Run load_hide(const Parameters& p) {
    return relative_to_aim(p, [margin = p.quantity("margin")](Context& c, const Mover& self, const Kinematics& threat) {
        const auto place = steering::hiding_place(self.body, threat.position, c.world.obstacles(), c(margin));
        return Station{place.value_or(self.body.position),
                       steering::hide(self, threat, c.world.obstacles(), c(margin))};
    });
}

}  // namespace

void add_relative_motion(Library& library) {
    library.add_strategy(
        describe_relative("keep_distance", "Stays within a band of distance, and rests while it is.", "From what")
            .with({length_param("min", "The nearest, between centres.", 3), length_param("max", "The furthest.", 5)}),
        load_keep_distance);
    library.add_strategy(
        describe_relative("orbit", "Circles a target.", "The centre")
            .with({length_param("radius", "Of the circle.", 3), Param::flag("clockwise", "As seen from above.", false),
                   Param::point("axis", "In 3D, what the circle is at right angles to. By default, z.")}),
        load_orbit);
    library.add_strategy(
        describe_relative("offset_pursuit", "Holds a place in a formation.", "The leader")
            .with({Param::point("offset", "Ahead of the leader, to its left, and above it. By default, 2 behind.")
                       .in("units")}),
        load_offset_pursuit);
    library.add_strategy(describe_relative("follow_leader", "Trails a leader, and steps out of its way.", "The leader")
                             .with({length_param("behind", "How far behind.", 2)}),
                         load_follow_leader);
    library.add_strategy(
        describe_relative("interpose", "Stays on the line between a threat and what it protects.", "The threat")
            .with({Param::component("protect", "By default, where the agent began.", Role::target),
                   Param::quantity("share", "How far along, from 0 at what it protects to 1 at the threat.")
                       .otherwise(0.5)
                       .between(0, 1)}),
        load_interpose);
    library.add_strategy(
        describe_relative("hide", "Keeps an obstacle between itself and a threat, or evades if there is none.",
                          "The threat")
            .with({length_param("margin", "The room to leave behind the obstacle.", 0.5)}),
        load_hide);
}

}  // namespace ploy::body
