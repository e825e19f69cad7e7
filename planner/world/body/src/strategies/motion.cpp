#include "ploy/steering/motion.hpp"

#include <algorithm>

#include "aim.hpp"
#include "catalogue.hpp"
#include "movement/travel.hpp"

// Strategies about one place, direction or other body.
namespace ploy::body {
namespace {

using Run = Library::Run;
constexpr Aim::Otherwise or_home = Aim::Otherwise::home;

/// What the strategies that close in on a target share.
struct Approach {
    Aim aim;
    Quantity speed;
    Quantity within;
    Quantity patience;
    bool endless;

    explicit Approach(const Parameters& p)
        : aim(Aim::destination(p, or_home)),
          speed(p.quantity("speed", unbounded)),
          within(p.flag("endless") ? p.quantity("within") : aim.within(p)),
          patience(p.quantity("patience")),
          endless(p.flag("endless")) {
        p.uses_journey(endless ? JourneyUse::endless : JourneyUse::to_an_end);
    }

    static Description describe(std::string_view kind, std::string_view help, double within) {
        return Aim::describe(kind, help, "Where to go", or_home)
            .with({speed_param(), within_param(within), patience_param(), endless_param()});
    }
    /// `stride` widens the goal for a body that does not slow down, and so might step over it.
    [[nodiscard]] Outcome status(Context& c, const Sighting& target, float stride) const {
        if (gap_to(c, target) <= std::max({c(within), stride, least_gap(target.body.position)}))
            return {progress_of(true, endless)};
        if (!c.owns_journey) return {progress_of(false, endless)};
        Lazy<Detour>& detour = c.self.journey.detour;
        if (c.can_walk(c.self.body.position, target.body.position, 0)) {
            if (detour->blocked_goal) detour.edit().blocked_goal.reset();
            // One of a crowd that all make for one place need never get there.
            if (endless) return {running};
        } else if (!detour->blocked_goal) {
            detour.edit().blocked_goal = target.body.position;
        }
        head_for(c, detour->blocked_goal.value_or(target.body.position), c(speed));
        if (c.self.can_move() ? !is_stuck(c, c(patience)) : endless) return {progress_of(false, endless)};
        aim.give_up_on(c, target);
        return c.fail(Cause::no_progress);
    }
};

Run load_move_to(const Parameters& p) {
    const Approach approach(p);
    return [go = approach, as_near = approach.aim.as_near_as_possible(p)](Context& c) -> Outcome {
        const auto target = go.aim(c);
        if (!target) return {failed};
        Outcome outcome = travel(c, *target, {c(go.within), c(go.speed), as_near, c(go.patience)});
        if (outcome.progress == failed) {
            go.aim.give_up_on(c, *target);
        } else {
            outcome.progress = progress_of(outcome.progress == done, go.endless);
        }
        return outcome;
    };
}

/// `behaviour` is given the context, the mover and the target, and steers straight for it.
template <class Behaviour>
Run head_straight(const Approach& go, bool brakes, Behaviour behaviour) {
    return [go, brakes, behaviour = std::move(behaviour)](Context& c) -> Outcome {
        const auto target = go.aim(c);
        if (!target) return {failed};
        Outcome outcome = go.status(c, *target, brakes ? 0 : steering::length(c.self.body.velocity) * c.dt);
        outcome.linear = behaviour(c, c.mover(c(go.speed)), *target).linear;
        return outcome;
    };
}

Run load_seek(const Parameters& p) {
    return head_straight(Approach(p), false, [](Context&, const steering::Mover<3>& self, const Sighting& target) {
        return steering::seek(self, target.body.position);
    });
}

Run load_arrive(const Parameters& p) {
    return head_straight(Approach(p), true, [](Context& c, const steering::Mover<3>& self, const Sighting& target) {
        return steering::arrive(self, place_beside(c, target, 0), target.body.velocity);
    });
}

Run load_pursue(const Parameters& p) {
    const Approach go(p);
    return head_straight(go, false,
                         [horizon = p.quantity("horizon")](Context& c, const auto& self, const Sighting& target) {
                             return steering::pursue(self, target.body, c(horizon));
                         });
}

Description describe_escape(std::string_view kind, std::string_view help) {
    return Aim::describe(kind, help, "What to run from", or_home)
        .with(
            {speed_param(), length_param("range", "Further off than this and than `beyond`, it asks for nothing."),
             length_param("beyond", "It finishes this far away, or when the threat is gone. Left out, it has no end."),
             patience_param()});
}

/// With a horizon of 0 it runs from where the threat is, and otherwise from where it will be.
Run load_escape(const Parameters& p, Quantity horizon) {
    const bool ends = p.has("beyond");
    p.uses_journey(ends ? JourneyUse::to_an_end : JourneyUse::endless);
    return
        [aim = Aim::leading(p, ends || p.has("range") ? Aim::Otherwise::nothing : or_home),
         speed = p.quantity("speed", unbounded), range = p.quantity("range", unbounded), beyond = p.quantity("beyond"),
         patience = p.quantity("patience"), horizon = std::move(horizon), ends](Context& c) -> Outcome {
            const auto threat = aim(c);
            if (!threat) return {progress_of(true, !ends)};
            const float gap = steering::distance(c.self.body.position, threat->body.position);
            const bool safe = ends && gap >= c(beyond);
            if (gap > c(range) && (safe || !ends)) return {progress_of(safe, !ends)};
            if (safe) return {done, steering::evade(c.mover(c(speed)), threat->body, c(horizon)).linear};
            Outcome outcome =
                escape(c, *threat, {ends ? std::optional(c(beyond)) : std::nullopt, c(speed), c(horizon), c(patience)});
            if (!ends) outcome.progress = running;
            return outcome;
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
    p.works_in_place();
    return [aim = Aim(p, or_home), within = p.quantity("within"), endless = p.flag("endless")](Context& c) -> Outcome {
        const auto target = aim(c);
        if (!target) return {failed};
        return turn_towards(c, target->body.position - c.self.body.position, c(within), endless);
    };
}

Run load_align(const Parameters& p) {
    p.works_in_place();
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

Run load_stop(const Parameters& p) {
    return [endless = p.flag("endless")](Context& c) -> Outcome {
        const auto brake = steering::stop(c.mover());
        return {progress_of(steering::length(c.self.body.velocity) < 0.01F, endless), brake.linear, brake.angular};
    };
}

Run load_look_where_going(const Parameters& p) {
    p.works_in_place();
    return [](Context& c) { return Outcome{.angular = steering::look_where_going(c.mover()).angular}; };
}

}  // namespace

void add_motion(Library& library) {
    library.add_strategy(Approach::describe("move_to",
                                            "Finds its way round obstacles to a target, and stops there. "
                                            "It fails with `no_path` if there is no way.",
                                            0.02)
                             .with({as_near_as_possible_param()}),
                         load_move_to);
    library.add_strategy(Approach::describe("seek", "Heads straight for a target at full speed.", 0.25), load_seek);
    library.add_strategy(Approach::describe("arrive", "Heads straight for a target, and comes to rest there.", 0.02),
                         load_arrive);
    const Param horizon = Param::quantity("horizon", "How far ahead it predicts.").in("s").from(0);
    library.add_strategy(Approach::describe("pursue", "Heads for where it can meet a moving target.", 0.1)
                             .with({Param(horizon).otherwise(2)}),
                         load_pursue);
    library.add_strategy(describe_escape("flee",
                                         "Runs away from a threat, by another way if the straight one is blocked. With "
                                         "`beyond`, it fails with `no_path` once it is cornered."),
                         [](const Parameters& p) { return load_escape(p, {}); });
    library.add_strategy(describe_escape("evade", "As `flee`, but from where the threat is about to be.")
                             .with({Param(horizon).otherwise(1)}),
                         [](const Parameters& p) { return load_escape(p, p.quantity("horizon")); });
    add_wander(library);
    library.add_strategy({"match_velocity",
                          "Takes up a velocity, or that of a target.",
                          {Aim::target_param("Whom to copy", or_home),
                           Param::point("velocity", "A fixed velocity, instead of `target`.").in("units/s")}},
                         load_match_velocity);
    library.add_strategy({"stop", "Brakes, and finishes once it is at rest.", {endless_param()}}, load_stop);
    const Param within = angle_param("within", "It finishes with this much error left.", 2, 180);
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
                         load_look_where_going);
}

}  // namespace ploy::body
