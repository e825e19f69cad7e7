#include "catalogue.hpp"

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

struct SequencePhase {
    std::string_view name;
    std::optional<Quantity> duration;
    std::optional<Expression> until;
    std::optional<LoadedStrategy> strategy;
    std::vector<Easing> easings;
    PhaseExtension::Run extension;
    bool commits;

    SequencePhase(const Parameters& p, const PhaseExtension* offered)
        : name(p.label("name")), until(p.condition("until")), strategy(p.strategy("do")), commits(p.flag("commit")) {
        if (p.has("duration")) duration = p.quantity("duration");
        for (const Parameters& easing : p.records("ease")) easings.emplace_back(easing);
        if (offered && p.has(offered->parameter.spec().name))
            extension = offered->load(p.record(offered->parameter.spec().name));
        if (extension || commits) p.acts();
        if (!duration && !until && !strategy)
            p.refuse("", "this phase has no end; give it a `duration`, an `until` or a `do`");
    }
};

class Sequence {
public:
    Sequence(const Parameters& p, const PhaseExtension* extension)
        : state_(p.cell<SequenceState>()), repeats_(p.flag("repeat")) {
        p.works_in_place();
        std::vector<Knob> eased;
        for (const Parameters& phase : p.records("phases")) {
            for (const Easing& easing : phases_.emplace_back(phase, extension).easings) eased.push_back(easing.knob);
        }
        if (phases_.empty()) p.refuse("phases", "there are no phases; add one");
        if (p.flag("keep")) return;
        p.on_stop([eased](Context& c) {
            for (const Knob knob : eased) c[knob] = c.resting(knob);
        });
    }

    Outcome operator()(Context& c) const {
        SequenceState& state = c[state_];
        // Cells can come from saved bytes, so an index in one is not taken on trust.
        if (state.phase >= phases_.size()) state = {};
        const SequencePhase& phase = phases_[state.phase];
        if (state.ticks == 0 && !begin(c, phase)) return {failed};
        state.seconds += c.dt;
        ++state.ticks;

        Outcome outcome = phase.strategy ? c.run(*phase.strategy) : Outcome{};
        // A phase that only waits for its `do` to get somewhere counts as travel, and so may be interrupted.
        const bool on_the_way = outcome.progress == underway && !phase.duration && !phase.extension && !phase.commits;
        if (!outcome.locked) outcome.locked = !on_the_way && c.uninterruptible();
        if (phase.extension) phase.extension(c, state.extension_state);
        // A timed phase runs its course even if its `do` ends, so that a strike is not cut short by its own success.
        const bool timed_out = phase.duration && state.seconds + c.dt / 2 >= c(*phase.duration);
        if (outcome.progress == failed && (!phase.duration || outcome.cause != Cause::strategy_failed)) return outcome;
        const bool over = timed_out || (!phase.duration && outcome.progress == done) ||
                          (phase.until && phase.until->holds(c.mind.state()));
        const float share = phase.duration && !timed_out ? state.seconds / c(*phase.duration) : 1;
        for (const Easing& easing : phase.easings) {
            c[easing.knob] = c[easing.from] + (c(easing.scale) - c[easing.from]) * curve_at(easing.curve, share);
        }

        const bool last = over && state.phase + 1 == phases_.size();
        if (over) state = {.phase = last ? 0 : state.phase + 1};
        outcome.progress = repeats_ ? running : (last ? done : underway);
        return outcome;
    }

private:
    struct SequenceState {
        std::uint32_t phase = 0;
        std::uint32_t ticks = 0;
        float seconds = 0;
        std::uint32_t extension_state = 0;
    };

    static bool begin(Context& c, const SequencePhase& phase) {
        if (phase.commits && !c.commit()) return false;
        if (!phase.name.empty()) c.self.phases_begun.push_back(phase.name);
        if (phase.strategy) c.restart(*phase.strategy);
        for (const Easing& easing : phase.easings) c[easing.from] = c[easing.knob];
        return true;
    }

    std::vector<SequencePhase> phases_;
    Cell<SequenceState> state_;
    bool repeats_;
};

Param describe_phase(const std::optional<PhaseExtension>& extension) {
    Description phase(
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
             .list()});
    if (extension) phase.with({extension->parameter});
    return Param::record(
        phase.with({Param::flag("commit", "The action's effects apply as the phase begins, not at the end.", false)}));
}

}  // namespace

void add_phases(Library& library, const std::optional<PhaseExtension>& extension) {
    const std::string more = extension ? ", and may have a " + extension->parameter.spec().name : "";
    library.add_strategy(
        {"phases",
         "A timed sequence. Each phase steers, eases parameters of the body or its chain" + more + ".",
         {describe_phase(extension).list().required(),
          Param::flag("repeat", "It starts again rather than finish.", false),
          Param::flag("keep", "Eased parameters stay as they are when the action ends, rather than go back.", false)}},
        [extension](const Parameters& p) { return Sequence(p, extension ? &*extension : nullptr); });
}

}  // namespace ploy::body
