#include <algorithm>

#include "creatures.hpp"
#include "payload.hpp"

namespace ploy::body {
namespace {

/// In the order of the `curve` parameter's choices.
enum class Curve { smooth, linear, in, out, instant };

float curve_at(Curve curve, float share) {
    switch (curve) {
        case Curve::smooth: return share * share * (3 - 2 * share);
        case Curve::linear: return share;
        case Curve::in: return share * share;
        case Curve::out: return share * (2 - share);
        case Curve::instant: break;
    }
    return 1;
}

struct Easing {
    Knob knob;
    Quantity scale;
    Curve curve;
    /// The knob's value when the phase began.
    Cell<float> from;

    explicit Easing(const Parameters& p)
        : knob(p.find_knob("parameter")),
          scale(p.quantity("scale")),
          curve(static_cast<Curve>(p.choice("curve"))),
          from(p.cell<float>()) {}
};

struct Hitbox {
    Quantity radius;
    Quantity ahead;
    PayloadSource payload;

    explicit Hitbox(const Parameters& p) : radius(p.quantity("radius")), ahead(p.quantity("ahead")), payload(p) {}

    void swing(Context& c, std::uint32_t number) const {
        const Kinematics& body = c.self.body;
        c.attack({.position = body.position + body.forward * c(ahead),
                  .direction = body.forward,
                  .radius = c(radius),
                  .swing = number,
                  .payload = payload(c)});
    }
};

struct Phase {
    std::string_view name;
    std::optional<Quantity> duration;
    std::optional<Expression> until;
    std::optional<Tactic> tactic;
    std::vector<Easing> easings;
    std::optional<Hitbox> hitbox;
    bool commits;

    explicit Phase(const Parameters& p)
        : name(p.label("name")), until(p.condition("until")), tactic(p.strategy("do")), commits(p.flag("commit")) {
        if (p.has("duration")) duration = p.quantity("duration");
        for (const Parameters& easing : p.records("ease")) easings.emplace_back(easing);
        if (p.has("hitbox")) hitbox.emplace(p.record("hitbox"));
        if (hitbox || commits) p.acts();
        if (!duration && !until && !tactic)
            p.refuse("", "this phase has no end; give it a `duration`, an `until` or a `do`");
    }
};

class Sequence {
public:
    explicit Sequence(const Parameters& p) : place_(p.cell<Bookmark>()), repeats_(p.flag("repeat")) {
        std::vector<Knob> eased;
        for (const Parameters& phase : p.records("phases")) {
            for (const Easing& easing : phases_.emplace_back(phase).easings) eased.push_back(easing.knob);
        }
        if (phases_.empty()) p.refuse("phases", "there are no phases; add one");
        if (p.flag("keep")) return;
        p.on_stop([eased](Context& c) {
            for (const Knob knob : eased) c[knob] = c.resting(knob);
        });
    }

    Outcome operator()(Context& c) const {
        Bookmark& place = c[place_];
        // Cells can come from saved bytes, so an index in one is not taken on trust.
        if (place.phase >= phases_.size()) place = {};
        const Phase& phase = phases_[place.phase];
        if (place.ticks == 0 && !begin(c, phase, place)) return {failed};
        place.seconds += c.dt;
        ++place.ticks;

        Outcome outcome = phase.tactic ? c.run(*phase.tactic) : Outcome{};
        // A phase that only waits for its `do` to get somewhere is the way there, and not the deed.
        const bool on_the_way = outcome.progress == underway && !phase.duration && !phase.hitbox && !phase.commits;
        if (!outcome.locked) outcome.locked = !on_the_way && c.uninterruptible();
        if (phase.hitbox) phase.hitbox->swing(c, place.swing);
        // A timed phase runs its course even if its `do` ends, so that a strike is not cut short by its own success.
        const bool timed_out = phase.duration && place.seconds + c.dt / 2 >= c(*phase.duration);
        if (outcome.progress == failed && (!phase.duration || c.failure() != Cause::strategy_failed)) return outcome;
        const bool over = timed_out || (!phase.duration && outcome.progress == done) ||
                          (phase.until && phase.until->holds(c.mind.state()));
        const float share = phase.duration && !timed_out ? place.seconds / c(*phase.duration) : 1;
        for (const Easing& easing : phase.easings) {
            c[easing.knob] = c[easing.from] + (c(easing.scale) - c[easing.from]) * curve_at(easing.curve, share);
        }

        const bool last = over && place.phase + 1 == phases_.size();
        if (over) place = {.phase = last ? 0 : place.phase + 1};
        outcome.progress = repeats_ ? running : (last ? done : underway);
        return outcome;
    }

private:
    struct Bookmark {
        std::uint32_t phase = 0;
        std::uint32_t ticks = 0;
        float seconds = 0;
        std::uint32_t swing = 0;
    };

    static bool begin(Context& c, const Phase& phase, Bookmark& place) {
        if (phase.commits && !c.commit()) return false;
        if (!phase.name.empty()) c.self.phases_begun.push_back(phase.name);
        if (phase.tactic) c.restart(*phase.tactic);
        if (phase.hitbox) place.swing = c.new_swing();
        for (const Easing& easing : phase.easings) c[easing.from] = c[easing.knob];
        return true;
    }

    std::vector<Phase> phases_;
    Cell<Bookmark> place_;
    bool repeats_;
};

Param describe_phase() {
    Description hitbox(
        "hitbox", "A ball that is live throughout the phase, and hits each victim once.",
        {Param::quantity("radius", "Of the ball.").in("units").otherwise(0.5).from(0),
         Param::quantity("ahead", "How far ahead of the agent's centre it is.").in("units").otherwise(0.5)});
    return Param::record(
        "phases", "In order.",
        {Param::text("name", "For the trace, which has a `phase` event as each named one begins."),
         Param::quantity("duration",
                         "Without it, the phase ends or fails as its `do` does, and eases at once. With it, only "
                         "`no_path` and `no_progress` fail it.")
             .in("s")
             .from(0),
         Param::condition("until", "Ends the phase as soon as it holds."),
         Param::component("do", "How it steers. Without it, the agent brakes.", Role::strategy),
         Param::record(
             "ease", "What changes during the phase, and stays so until another phase changes it.",
             {Param::text(
                  "parameter",
                  "A body's stat, such as `max_speed`, or a chain's or tail's parameter, such as `chain.length`.")
                  .required(),
              Param::quantity("scale", "What its usual value is multiplied by when the phase ends.")
                  .otherwise(1)
                  .from(0),
              Param::choice("curve", "`in` starts slowly, `out` ends slowly, and `smooth` does both.",
                            {"smooth", "linear", "in", "out", "instant"})})
             .list(),
         Param::record(PayloadSource::describe(hitbox)),
         Param::flag("commit", "The action's effects apply as the phase begins, not at the end.", false)});
}

}  // namespace

void add_phases(Library& library) {
    library.add_strategy(
        {"phases",
         "A timed sequence. Each phase steers, eases parameters of the body or its chain, and may have a hitbox.",
         {describe_phase().list().required(), Param::flag("repeat", "It starts again rather than finish.", false),
          Param::flag("keep", "Eased parameters stay as they are when the action ends, rather than go back.", false)}},
        [](const Parameters& p) { return Sequence(p); });
}

}  // namespace ploy::body
