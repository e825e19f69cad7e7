#include "ploy/steering/motion.hpp"

#include <algorithm>

#include "aim.hpp"
#include "catalogue.hpp"
#include "ploy/steering/path.hpp"
#include "travel.hpp"

// Strategies about one place, direction or other body.
namespace ploy::body {
namespace {

using Run = Library::Run;
constexpr Aim::Otherwise or_home = Aim::Otherwise::home;

Param within_param(double fallback) {
    return Param::quantity("within", "It finishes this near: from a place, or from touching an agent or a thing.")
        .in("units")
        .otherwise(fallback)
        .from(0);
}

/// What the strategies that close in on a target share.
struct Approach {
    Aim aim;
    Quantity speed;
    Quantity within;
    bool endless;

    explicit Approach(const Parameters& p)
        : aim(Aim::leading(p, or_home)),
          speed(p.quantity("speed", unbounded)),
          within(p.flag("endless") ? p.quantity("within") : aim.within(p)),
          endless(p.flag("endless")) {}

    static Description describe(std::string_view kind, std::string_view help, double within) {
        return Aim::describe(kind, help, "Where to go", or_home)
            .with({speed_param(), within_param(within), endless_param()});
    }
    /// `stride` widens the goal for a body that does not slow down, and so might step over it.
    [[nodiscard]] Progress progress(Context& c, const Sighting& target, float stride) const {
        const bool reached = gap_to(c, target) <= std::max(c(within), stride);
        return !reached && !endless && !c.self.can_move() ? failed : progress_of(reached, endless);
    }
};

float stride_of(const Context& c) { return steering::length(c.self.body.velocity) * c.dt; }

Run load_move_to(const Parameters& p) {
    return [go = Approach(p)](Context& c) -> Outcome {
        const auto target = go.aim(c);
        if (!target) return {failed};
        Outcome outcome = travel(c, *target, c(go.within), c(go.speed));
        if (outcome.progress != failed) outcome.progress = progress_of(outcome.progress == done, go.endless);
        return outcome;
    };
}

Run load_seek(const Parameters& p) {
    return [go = Approach(p)](Context& c) -> Outcome {
        const auto target = go.aim(c);
        if (!target) return {failed};
        return {go.progress(c, *target, stride_of(c)),
                steering::seek(c.mover(c(go.speed)), target->body.position).linear};
    };
}

Run load_arrive(const Parameters& p) {
    return [go = Approach(p)](Context& c) -> Outcome {
        const auto target = go.aim(c);
        if (!target) return {failed};
        const Vec here = c.self.body.position;
        const Vec stop = here + steering::direction(target->body.position - here) * std::max(gap_to(c, *target), 0.0F);
        return {go.progress(c, *target, 0), steering::arrive(c.mover(c(go.speed)), stop, target->body.velocity).linear};
    };
}

Run load_pursue(const Parameters& p) {
    return [go = Approach(p), horizon = p.quantity("horizon")](Context& c) -> Outcome {
        const auto target = go.aim(c);
        if (!target) return {failed};
        return {go.progress(c, *target, stride_of(c)),
                steering::pursue(c.mover(c(go.speed)), target->body, c(horizon)).linear};
    };
}

Description describe_escape(std::string_view kind, std::string_view help) {
    return Aim::describe(kind, help, "What to run from", or_home)
        .with({speed_param(),
               Param::quantity("range", "Further off than this, it asks for nothing and goes on.").in("units").from(0),
               Param::quantity("beyond",
                               "It finishes this far away, or when the threat is gone. Left out, it has no end.")
                   .in("units")
                   .from(0)});
}

/// With a horizon of 0 it runs from where the threat is, and otherwise from where it will be.
Run load_escape(const Parameters& p, Quantity horizon) {
    const bool ends = p.has("beyond");
    return [aim = Aim::leading(p, ends || p.has("range") ? Aim::Otherwise::nothing : or_home),
            speed = p.quantity("speed", unbounded), range = p.quantity("range", unbounded),
            beyond = p.quantity("beyond"), horizon = std::move(horizon), ends](Context& c) -> Outcome {
        const auto threat = aim(c);
        if (!threat) return {progress_of(true, !ends)};
        const float gap = steering::distance(c.self.body.position, threat->body.position);
        Outcome outcome{progress_of(gap >= c(beyond), !ends)};
        if (gap <= c(range)) outcome.linear = steering::evade(c.mover(c(speed)), threat->body, c(horizon)).linear;
        return outcome;
    };
}

Run load_wander(const Parameters& p) {
    return [state = p.cell<steering::WanderState<3>>(), speed = p.quantity("speed", unbounded),
            turn_rate = p.quantity("turn_rate"), persistence = p.quantity("persistence")](Context& c) -> Outcome {
        const steering::WanderSettings settings{c(speed), steering::radians(c(turn_rate)), c(persistence)};
        const steering::Mover<3> mover = c.mover();
        if (!c.planar()) return {running, steering::wander(mover, c[state], c.self.random, settings).linear};

        const Kinematics& body = mover.body;
        const steering::Body<2> disc{body.position, body.velocity, body.forward, body.spin.z, body.radius};
        steering::WanderState<2> turn{c[state].turn.z};
        const auto push = steering::wander(steering::Mover<2>{disc, mover.limits, c.dt}, turn, c.self.random, settings);
        c[state].turn.z = turn.turn;
        return {running, Vec(push.linear, 0)};
    };
}

Outcome turn_towards(Context& c, Vec facing, float tolerance, bool endless) {
    const Vec wanted = steering::direction(facing, c.self.body.forward);
    const float error = steering::length(steering::rotation_between(c.self.body.forward, wanted));
    const bool reached = error <= steering::radians(tolerance);
    if (!reached && !endless && c.self.stat(Stat::max_turn_rate) == 0) return {failed};
    return {progress_of(reached, endless), std::nullopt, steering::align(c.mover(), wanted).angular};
}

Run load_face(const Parameters& p) {
    return [aim = Aim(p, or_home), within = p.quantity("within"), endless = p.flag("endless")](Context& c) -> Outcome {
        const auto target = aim(c);
        if (!target) return {failed};
        return turn_towards(c, target->body.position - c.self.body.position, c(within), endless);
    };
}

Run load_align(const Parameters& p) {
    p.either("heading", "target", "which way to face");
    std::optional<Aim> other;
    if (!p.has("heading")) other.emplace(p, or_home);
    return [other, heading = p.quantity("heading"), within = p.quantity("within"),
            endless = p.flag("endless")](Context& c) -> Outcome {
        if (!other)
            return turn_towards(c, steering::from_heading<3>(steering::radians(c(heading))), c(within), endless);
        const auto target = (*other)(c);
        return target ? turn_towards(c, target->body.forward, c(within), endless) : Outcome{failed};
    };
}

Run load_match_velocity(const Parameters& p) {
    p.either("velocity", "target", "how to move");
    std::optional<Aim> other;
    if (!p.has("velocity")) other = Aim::leading(p, or_home);
    return [other, velocity = p.point("velocity")](Context& c) -> Outcome {
        if (!other) return {running, steering::match_velocity(c.mover(), c.flat(velocity)).linear};
        const auto target = (*other)(c);
        return target ? Outcome{running, steering::match_velocity(c.mover(), target->body.velocity).linear} : Outcome{};
    };
}

/// `steering::PathProgress` without its padding.
struct Progression {
    std::uint32_t segment = 0;
    std::uint32_t started = 0;
};

Run load_follow_path(const Parameters& p) {
    std::vector<Vec> points = p.points("points");
    if (points.empty()) p.refuse("points", "a path needs at least one point");
    std::vector<Vec> flat = points;
    for (Vec& point : flat) point.z = 0;
    return [points, flat, state = p.cell<Progression>(), speed = p.quantity("speed", unbounded),
            look_ahead = p.quantity("look_ahead"), prediction = p.quantity("prediction"), within = p.quantity("within"),
            loop = p.flag("loop")](Context& c) -> Outcome {
        steering::PathProgress progress{c[state].segment, c[state].started != 0};
        const steering::PathSettings settings{c(speed), c(look_ahead), c(prediction), loop};
        const auto push = steering::follow_path(c.mover(), c.planar() ? flat : points, progress, settings);
        c[state] = {progress.segment, 1};
        return {progress_of(progress.remaining <= c(within), loop), push.linear};
    };
}

void add_approaches(Library& library) {
    library.add_strategy(Approach::describe("move_to",
                                            "Finds its way round obstacles to a target, and stops there. "
                                            "It fails if there is no way, or if the body cannot move.",
                                            0.02),
                         load_move_to);
    library.add_strategy(Approach::describe("seek", "Heads straight for a target at full speed.", 0.25), load_seek);
    library.add_strategy(Approach::describe("arrive", "Heads straight for a target, and comes to rest there.", 0.02),
                         load_arrive);
    const Param horizon = Param::quantity("horizon", "How far ahead it predicts.").in("s").from(0);
    library.add_strategy(Approach::describe("pursue", "Heads for where it can meet a moving target.", 0.1)
                             .with({Param(horizon).otherwise(2)}),
                         load_pursue);
    library.add_strategy(describe_escape("flee", "Runs straight away from a threat."),
                         [](const Parameters& p) { return load_escape(p, {}); });
    library.add_strategy(
        describe_escape("evade", "Runs from where a threat is about to be.").with({Param(horizon).otherwise(1)}),
        [](const Parameters& p) { return load_escape(p, p.quantity("horizon")); });
}

void add_turns(Library& library) {
    const Param within =
        Param::quantity("within", "It finishes with this much error left.").in("degrees").otherwise(2).between(0, 180);
    library.add_strategy(
        Aim::describe("face", "Turns to look at a target.", "What to look at", or_home).with({within, endless_param()}),
        load_face);
    library.add_strategy({"align",
                          "Turns to a heading, or to face the same way as a target.",
                          {Aim::target_param("Whom to copy", or_home),
                           Param::quantity("heading", "Anticlockwise from +x, instead of `target`.").in("degrees"),
                           within, endless_param()}},
                         load_align);
    library.add_strategy({"look_where_going", "Faces along its velocity, as a body does whenever nothing turns it."},
                         [](const Parameters&) -> Run {
                             return [](Context& c) -> Outcome {
                                 return {running, std::nullopt, steering::look_where_going(c.mover()).angular};
                             };
                         });
}

}  // namespace

void add_motion(Library& library) {
    add_approaches(library);
    library.add_strategy(
        {"wander",
         "Strolls in smooth random curves.",
         {speed_param(),
          Param::quantity("turn_rate", "How fast it typically turns.").in("degrees/s").otherwise(70).between(0, 720),
          Param::quantity("persistence", "How long a bend tends to last.").in("s").otherwise(0.8).from(0)}},
        load_wander);
    library.add_strategy(
        {"follow_path",
         "Follows the line through some points, and comes to rest on the last.",
         {Param::point("points", "The path.").in("units").list().required(), speed_param(),
          Param::flag("loop", "The last point leads back to the first, without end.", false),
          Param::quantity("look_ahead", "How far along it aims. More cuts corners.").in("units").otherwise(1).from(0),
          Param::quantity("prediction", "It steers by where it will be by then, and so turns before a corner.")
              .in("s")
              .otherwise(0)
              .from(0),
          within_param(0.05)}},
        load_follow_path);
    library.add_strategy({"match_velocity",
                          "Takes up a velocity, or that of a target.",
                          {Aim::target_param("Whom to copy", or_home),
                           Param::point("velocity", "A fixed velocity, instead of `target`.").in("units/s")}},
                         load_match_velocity);
    library.add_strategy({"stop", "Brakes, and finishes once it is at rest.", {endless_param()}},
                         [](const Parameters& p) -> Run {
                             return [endless = p.flag("endless")](Context& c) -> Outcome {
                                 const auto brake = steering::stop(c.mover());
                                 const bool still = steering::length(c.self.body.velocity) < 0.01F;
                                 return {progress_of(still, endless), brake.linear, brake.angular};
                             };
                         });
    add_turns(library);
}

}  // namespace ploy::body
