#include "ploy/steering/relative.hpp"

#include <algorithm>

#include "aim.hpp"
#include "catalogue.hpp"

// Strategies that hold a place in relation to others. None has an end of its own.
namespace ploy::body {
namespace {

using Mover = steering::Mover<3>;

/// `behaviour` is given the context, the mover and the target's body.
template <class Behaviour>
Library::Run relative_to_aim(const Parameters& p, Behaviour behaviour) {
    return [aim = Aim::leading(p, Aim::Otherwise::home), speed = p.quantity("speed", unbounded),
            behaviour = std::move(behaviour)](Context& c) -> Outcome {
        const auto target = aim(c);
        if (!target) return {};
        return {running, behaviour(c, c.mover(c(speed)), target->body).linear};
    };
}

Description describe_relative(std::string_view kind, std::string_view help, std::string_view about) {
    return Aim::describe(kind, help, about, Aim::Otherwise::home).with({speed_param()});
}

Param length_param(std::string_view name, std::string_view help, double fallback) {
    return Param::quantity(name, help).in("units").otherwise(fallback).from(0);
}

Library::Run load_keep_distance(const Parameters& p) {
    return relative_to_aim(
        p, [min = p.quantity("min"), max = p.quantity("max")](Context& c, const Mover& self, const Kinematics& other) {
            return steering::keep_distance(self, other, c(min), std::max(c(min), c(max)));
        });
}

Library::Run load_orbit(const Parameters& p) {
    return relative_to_aim(p, [radius = p.quantity("radius"), clockwise = p.flag("clockwise"),
                               axis = steering::direction(p.point("axis"), Vec(0, 0, 1))](Context& c, const Mover& self,
                                                                                          const Kinematics& centre) {
        return steering::orbit(self, centre, {c(radius), unbounded, clockwise, c.planar() ? Vec(0, 0, 1) : axis});
    });
}

Library::Run load_offset_pursuit(const Parameters& p) {
    return relative_to_aim(p, [offset = p.has("offset") ? p.point("offset") : Vec(-2, 0, 0)](
                                  Context& c, const Mover& self, const Kinematics& leader) {
        return steering::offset_pursuit(self, leader, c.flat(offset));
    });
}

Library::Run load_follow_leader(const Parameters& p) {
    return relative_to_aim(p, [behind = p.quantity("behind")](Context& c, const Mover& self, const Kinematics& leader) {
        return steering::follow_leader(self, leader, c(behind));
    });
}

Library::Run load_interpose(const Parameters& p) {
    return relative_to_aim(p, [ward = p.target("protect"), share = p.quantity("share")](Context& c, const Mover& self,
                                                                                        const Kinematics& threat) {
        const auto protege = ward ? find_any(c, *ward) : std::nullopt;
        return steering::interpose(self, protege.value_or(Sighting::at(c.self.home)).body, threat, c(share));
    });
}

Library::Run load_hide(const Parameters& p) {
    return relative_to_aim(p, [margin = p.quantity("margin")](Context& c, const Mover& self, const Kinematics& threat) {
        return steering::hide(self, threat, c.world.obstacles(), c(margin));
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
