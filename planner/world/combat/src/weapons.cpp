#include "aim.hpp"
#include "catalogue.hpp"
#include "combat.hpp"
#include "effects.hpp"
#include "movement/travel.hpp"
#include "ploy/steering/motion.hpp"

// Strategies that attack. Each commits its action's effects at the moment of the attack.
namespace ploy::body {
namespace {

/// What an attack does, as a file gives it.
using PayloadSource = std::function<Payload(const Context&)>;

Description& describe_payload(Description& description) {
    return description.with(
        {Param::quantity("damage", "Taken from one part of whomever it hits.").in("health").otherwise(10).from(0),
         Param::text("aim_at", "The slot to hit. Otherwise a part is chosen by chance, the larger the likelier.")
             .in("slot"),
         Param::quantity("precision", "The chance of hitting `aim_at`.").otherwise(1).between(0, 1),
         Param::quantity("knockback", "The speed given to whomever it hits.").in("units/s").otherwise(0).from(0),
         effect_param("A timed effect on whomever it hits."),
         Param::flag("friendly_fire", "It hits the agent's own team too.", false)});
}

PayloadSource load_payload(const Parameters& p) {
    PayloadSource source = [damage = p.quantity("damage"), slot = p.mention("aim_at", Mention::Kind::slot),
                            precision = p.quantity("precision"), knockback = p.quantity("knockback"),
                            effect = load_effect(p), friendly_fire = p.flag("friendly_fire")](const Context& c) {
        return Payload{c(damage), slot, c(precision), c(knockback), effect(c), friendly_fire};
    };
    p.needs("precision", "aim_at");
    return source;
}

/// The cosine of the angle, about 15 degrees, within which a weapon can point away from the body's facing.
constexpr float aim_cosine = 0.966F;

/// How one kind of weapon differs from the rest.
struct Weapon {
    /// How far from the agent's centre it reaches.
    std::function<float(const Context&)> range;
    std::function<void(Context&, Vec direction, const Payload&)> release;
    /// Of its shots, if it leads its target.
    std::optional<Quantity> lead_speed;
    bool must_face = true;
};

/// The cycle that all attacks share: close in, turn, wind up, release, recover.
class AttackCycle {
public:
    static Description describe(std::string_view kind, std::string_view help, std::initializer_list<Param> own) {
        Description description = Aim::describe(kind, help, "What to attack").with(own);
        return describe_payload(description)
            .with({time_param("windup", "From having the target in reach and ahead to the attack.", 0.2),
                   time_param("recover", "From the attack to the finish.", 0.3),
                   Param::component("move", "How it moves once in reach. By default it stands.", Role::strategy)});
    }

    AttackCycle(const Parameters& p, Weapon weapon)
        : weapon_(std::move(weapon)),
          aim_(Aim::destination(p)),
          payload_(load_payload(p)),
          windup_(p.quantity("windup")),
          recover_(p.quantity("recover")),
          move_(p.strategy("move")),
          state_(p.cell<AttackState>()) {
        p.acts_side_by_side();
        p.works_in_place();
        p.uses_journey(JourneyUse::to_an_end);
    }

    Outcome operator()(Context& c) const {
        AttackState& state = c[state_];
        const auto target = aim_(c);
        if (state.phase == AttackPhase::closing) {
            if (!target) return {failed};
            if (!in_reach(c, *target)) return c.has_legs() ? close_in(c, *target) : await_reach(c, *target);
            forget_route(c);
        }
        const Vec wanted = target ? line_of_fire(c, *target) : c.self.body.forward;
        const bool ahead = steering::dot(wanted, c.self.body.forward) >= aim_cosine;
        Outcome outcome{underway, move_ ? c.run(*move_).linear : std::nullopt};
        if (weapon_.must_face) outcome.angular = steering::align(c.mover(), wanted).angular;

        if (state.phase == AttackPhase::closing) {
            if (weapon_.must_face && !ahead) return c.self.stat(Stat::max_turn_rate) > 0 ? outcome : Outcome{failed};
            state = {AttackPhase::winding_up, 0};
        }
        outcome.locked = c.uninterruptible();
        state.seconds += c.dt;
        if (state.phase == AttackPhase::winding_up && state.seconds + c.dt / 2 >= c(windup_)) {
            // Read first: the action's own effects may change the facts that the damage depends on.
            const Payload payload = payload_(c);
            if (!c.commit()) return {failed};
            weapon_.release(c, ahead ? wanted : c.self.body.forward, payload);
            state = {AttackPhase::recovering, 0};
        }
        if (state.phase == AttackPhase::recovering && state.seconds + c.dt / 2 >= c(recover_)) {
            state = {};
            outcome.progress = done;
        }
        return outcome;
    }

private:
    enum class AttackPhase : std::uint32_t { closing, winding_up, recovering };
    struct AttackState {
        AttackPhase phase = AttackPhase::closing;
        float seconds = 0;
    };

    [[nodiscard]] bool in_reach(const Context& c, const Sighting& target) const {
        const Vec here = c.self.body.position;
        return target.seen && steering::distance(here, target.body.position) - target.body.radius <= weapon_.range(c) &&
               c.is_clear(here, target.body.position);
    }

    [[nodiscard]] Outcome close_in(Context& c, const Sighting& target) const {
        Outcome outcome = travel(c, target, {});
        // Nothing is there after all: the enemy has left the place where it was last seen.
        if (outcome.progress == done && !target.seen) return {failed};
        if (outcome.progress == done) {
            // It is beside the target and still out of reach, so it presses closer if it can.
            head_for(c, target.body.position, unbounded);
            outcome = is_stuck(c, usual_patience)
                          ? c.fail(Cause::no_progress)
                          : Outcome{underway, steering::arrive(c.mover(), target.body.position).linear};
        }
        if (outcome.progress == failed) aim_.give_up_on(c, target);
        return outcome;
    }

    /// Another action may bring the agent into reach.
    [[nodiscard]] Outcome await_reach(Context& c, const Sighting& target) const {
        c[state_].seconds += c.dt;
        if (c[state_].seconds > usual_patience) return c.fail(Cause::no_progress);
        return {underway, std::nullopt, steering::align(c.mover(), line_of_fire(c, target)).angular};
    }

    [[nodiscard]] Vec line_of_fire(const Context& c, const Sighting& target) const {
        const Vec here = c.self.body.position;
        Vec point = target.body.position;
        if (weapon_.lead_speed) {
            const float speed = c(*weapon_.lead_speed);
            point +=
                target.body.velocity * steering::intercept_time(here, speed, target.body, weapon_.range(c) / speed);
        }
        return steering::direction(point - here, c.self.body.forward);
    }

    Weapon weapon_;
    Aim aim_;
    PayloadSource payload_;
    Quantity windup_;
    Quantity recover_;
    std::optional<LoadedStrategy> move_;
    Cell<AttackState> state_;
};

Vec scattered(Context& c, Vec direction, float spread) {
    if (spread <= 0) return direction;
    const float angle = steering::radians(spread / 2);
    const Vec turn = c.planar() ? Vec(0, 0, c.self.random.uniform(-1, 1)) : c.self.random.in_ball<3>();
    return steering::rotated(direction, turn * angle);
}

auto range_of(const Parameters& p, std::string_view name) {
    return [range = p.quantity(name)](const Context& c) { return c(range); };
}

Library::Run load_strike(const Parameters& p) {
    const Quantity reach = p.quantity("reach");
    return AttackCycle(p, {.range = [reach](const Context& c) { return c.self.body.radius + c(reach); },
                           .release =
                               [reach](Context& c, Vec direction, const Payload& payload) {
                                   const float radius = (c.self.body.radius + c(reach)) / 2;
                                   c.attack({.shape = Attack::Shape::hitbox,
                                             .position = c.self.body.position + direction * radius,
                                             .direction = direction,
                                             .radius = radius,
                                             .payload = payload});
                               }});
}

Library::Run load_beam(const Parameters& p) {
    const auto range = range_of(p, "range");
    return AttackCycle(
        p, {range, [range, spread = p.quantity("spread")](Context& c, Vec direction, const Payload& payload) {
                c.attack({.shape = Attack::Shape::ray,
                          .position = c.self.body.position,
                          .direction = scattered(c, direction, c(spread)),
                          .range = range(c),
                          .payload = payload});
            }});
}

Library::Run load_shoot(const Parameters& p) {
    const auto range = range_of(p, "range");
    const Quantity speed = p.quantity("speed");
    auto release = [range, speed, spread = p.quantity("spread"), radius = p.quantity("radius"),
                    blast = p.quantity("blast"),
                    count = p.integer("count")](Context& c, Vec direction, const Payload& payload) {
        for (int i = 0; i < count; ++i) {
            c.attack({.shape = Attack::Shape::projectile,
                      .position = c.self.body.position,
                      .direction = scattered(c, direction, c(spread)),
                      .radius = c(radius),
                      .range = range(c),
                      .speed = c(speed),
                      .blast = c(blast),
                      .payload = payload});
        }
    };
    return AttackCycle(p, {range, std::move(release), p.flag("lead") ? std::optional(speed) : std::nullopt});
}

Library::Run load_burst(const Parameters& p) {
    const auto radius = range_of(p, "radius");
    auto release = [radius, seconds = p.quantity("duration")](Context& c, Vec direction, const Payload& payload) {
        c.attack({.shape = Attack::Shape::area,
                  .position = c.self.body.position,
                  .direction = direction,
                  .radius = radius(c),
                  .seconds = c(seconds),
                  .swing = c.new_swing(),
                  .payload = payload});
    };
    return AttackCycle(p, {.range = radius, .release = std::move(release), .must_face = false});
}

PhaseExtension::Run load_hitbox(const Parameters& p) {
    return [radius = p.quantity("radius"), ahead = p.quantity("ahead"), payload = load_payload(p)](
               Context& c, std::uint32_t& swing) {
        if (swing == 0) swing = c.new_swing();
        const Kinematics& body = c.self.body;
        c.attack({.position = body.position + body.forward * c(ahead),
                  .direction = body.forward,
                  .radius = c(radius),
                  .swing = swing,
                  .payload = payload(c)});
    };
}

}  // namespace

void add_weapons(Library& library) {
    const Param range = length_param("range", "How far it carries, from the agent's centre.", 10);
    const Param spread = angle_param("spread", "The whole angle within which it strays.", 0, 360);
    library.add_strategy(AttackCycle::describe("strike", "Closes in, and hits all that are in a hitbox just ahead.",
                                               {length_param("reach", "How far beyond the agent's edge.", 0.8)}),
                         load_strike);
    library.add_strategy(
        AttackCycle::describe("beam", "Gets a clear line, and hits the first that is on it, at once.", {range, spread}),
        load_beam);
    library.add_strategy(
        AttackCycle::describe(
            "shoot", "Gets a clear line, and fires projectiles, which take time to fly.",
            {range, Param::quantity("speed", "Of a projectile.").in("units/s").otherwise(15).from(0.01), spread,
             Param::integer("count", "How many at once.").otherwise(1).between(1, 100),
             length_param("radius", "Of a projectile.", 0.1),
             length_param("blast", "Above 0, a projectile bursts where it ends, and hits all within this radius.", 0),
             Param::flag("lead", "It aims where a moving target will be.", true)}),
        load_shoot);
    library.add_strategy(
        AttackCycle::describe("burst", "Closes in, and hits all round itself that no obstacle shields.",
                              {length_param("radius", "Of the area.", 3),
                               time_param("duration", "How long the area stays, hitting each newcomer once.", 0)}),
        load_burst);
}

void add_phase_hitboxes(Library& library) {
    Description hitbox(
        "hitbox", "A ball that is live throughout the phase, and hits each victim once.",
        {length_param("radius", "Of the ball.", 0.5),
         Param::quantity("ahead", "How far ahead of the agent's centre it is.").in("units").otherwise(0.5)});
    add_phases(library, PhaseExtension{Param::record(describe_payload(hitbox)), load_hitbox});
}

}  // namespace ploy::body
