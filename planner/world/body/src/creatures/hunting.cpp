#include <algorithm>
#include <array>
#include <utility>

#include "aim.hpp"
#include "catalogue.hpp"
#include "ploy/core/text.hpp"
#include "ploy/steering/targeting.hpp"
#include "weave.hpp"

// Target selection by rank, as a strategy, as senses and as targets.
namespace ploy::body {
namespace {

using steering::Intent;
using Choice = steering::TargetChoice<3>;

/// In the order of `Intent`.
constexpr std::array<std::string_view, 4> intent_names{"none", "flock", "hunt", "flee"};

/// The creatures that count for most, in fixed memory.
class Shortlist {
public:
    /// Danger comes before any amount of food, and food before flock.
    using Weight = std::pair<Intent, float>;

    void offer(const Presence& other, Weight weight) {
        if (count_ == capacity && weight <= weights_[weakest_]) return;
        const std::size_t place = count_ < capacity ? count_++ : weakest_;
        sightings_[place] = {other.body.position, other.rank};
        others_[place] = &other;
        weights_[place] = weight;
        if (count_ == capacity)
            weakest_ = static_cast<std::size_t>(std::ranges::min_element(weights_) - weights_.begin());
    }

    [[nodiscard]] std::span<const steering::RankedPosition<3>> sightings() const { return {sightings_.data(), count_}; }
    [[nodiscard]] const Presence* at(std::size_t index) const { return others_[index]; }

private:
    static constexpr std::size_t capacity = 64;

    std::array<steering::RankedPosition<3>, capacity> sightings_;
    std::array<const Presence*, capacity> others_;
    std::array<Weight, capacity> weights_;
    std::size_t count_ = 0;
    std::size_t weakest_ = 0;
};

/// Sorts what an agent sees by rank, and remembers its last choice.
class RankChooser {
public:
    struct Decision {
        Choice choice;
        const Presence* target = nullptr;
    };

    /// Appends its parameters.
    static Description& describe(Description& description) {
        return description.with(
            {Param::quantity("fear", "Danger counts this much, and food the rest: 0 never flees, and 1 never hunts.")
                 .otherwise(0.5)
                 .between(0, 1),
             length_param("range", "How far off it notices others, if it can see them.", 10),
             Param::integer("clusters", "The most groups of food, and of danger, that it tells apart.")
                 .otherwise(3)
                 .between(1, steering::most_clusters),
             Param::number("commitment", "The share by which another group must outscore its last choice.")
                 .otherwise(0.25)
                 .between(0, 4)});
    }

    /// Only for components that can tell flocking from doing nothing.
    static Param gather_param() {
        return Param::flag("gather", "With no food or danger near, it heads for those of its own rank.", false);
    }

    explicit RankChooser(const Parameters& p)
        : last_(p.cell<LastChoice>()),
          fear_(p.quantity("fear")),
          range_(p.quantity("range")),
          clusters_(p.integer("clusters")),
          commitment_(p.number("commitment")),
          gathers_(p.has("gather") && p.flag("gather")) {}

    /// Food that is not `free` is overlooked.
    [[nodiscard]] Decision operator()(const Context& c, IsFree free = all_free) const {
        const steering::Temperament temperament{c.self.stat(Stat::rank), c(fear_), clusters_, commitment_};
        const Vec here = c.self.body.position;
        c.notes().range("notices", here, c(range_));
        Shortlist seen;
        c.world.each_near(here, c(range_), [&](const Presence& other) {
            const float lead = other.rank - temperament.rank;
            const Intent kind = lead > 0 ? Intent::flee : (lead < 0 ? Intent::hunt : Intent::flock);
            if ((kind == Intent::flock && !gathers_) || !other.is_agent() || other.handle == c.self.handle) return;
            if (!c.perceives(other) || (kind == Intent::hunt && !free(other.handle))) return;
            const float gap = std::max(steering::distance(here, other.body.position), 0.01F);
            seen.offer(other, {kind, std::max(other.rank, 0.01F) / gap});
        });
        LastChoice& last = c[last_];
        Decision decision;
        if (!seen.sightings().empty()) {
            decision.choice = steering::choose_target(c.mover(), seen.sightings(), temperament,
                                                      {last.intent, last.direction, last.bearing});
        }
        if (decision.choice.target) decision.target = seen.at(*decision.choice.target);
        last = {decision.choice.intent, decision.choice.direction, decision.choice.bearing};
        return decision;
    }

private:
    struct LastChoice {
        Intent intent = Intent::none;
        Vec direction{0.0F};
        Vec bearing{0.0F};
    };

    Cell<LastChoice> last_;
    Quantity fear_;
    Quantity range_;
    int clusters_;
    float commitment_;
    bool gathers_;
};

/// Far off, a hunter follows the whole group. As it closes, it turns to cut off the one that it has picked.
Vec hunting_direction(const steering::Mover<3>& mover, const Choice& choice, const Kinematics& prey) {
    constexpr float horizon = 0.6F;
    const Vec here = mover.body.position;
    const float time = steering::intercept_time(here, mover.limits.max_speed, prey, horizon);
    const Vec lead = steering::direction(prey.position + prey.velocity * time - here);
    const float closeness =
        std::min(horizon * mover.limits.max_speed / std::max(steering::distance(here, prey.position), 0.01F), 1.0F);
    return steering::direction(choice.direction + (lead - choice.bearing) * closeness, choice.direction);
}

Library::Run load_hunt_or_flee(const Parameters& p) {
    return [chooser = RankChooser(p), weave = Weave(p), speed = p.quantity("speed", unbounded)](Context& c) -> Outcome {
        RankChooser::Decision decision = chooser(c);
        Choice& choice = decision.choice;
        if (choice.intent == Intent::none) return {};
        const steering::Mover<3> mover = c.mover(c(speed));
        if (choice.intent == Intent::hunt) choice.direction = hunting_direction(mover, choice, decision.target->body);
        choice.direction = steering::direction(c.flat(choice.direction), c.self.body.forward);
        return {running, weave(c, mover, [&](const steering::Mover<3>& steady) {
                    return steering::follow_choice(steady, choice);
                })};
    };
}

Sense load_intent(const Parameters& p) {
    std::array<double, intent_names.size()> readings{};
    if (p.fact()->type == model::FactType::boolean) readings[p.choice("is")] = 1;
    if (p.fact()->type == model::FactType::enumeration) {
        if (p.has("is")) {
            p.refuse("is", "`is` is for a bool, which " + text::quote(p.fact()->name) +
                               " is not; remove it, or change the fact's type");
        }
        const std::vector<std::string>& values = p.fact()->values;
        bool named = false;
        for (std::size_t i = 0; i < intent_names.size(); ++i) {
            const auto found = std::ranges::find(values, intent_names[i]);
            if (found == values.end()) continue;
            readings[i] = static_cast<double>(found - values.begin());
            named = true;
        }
        if (!named)
            p.refuse("", text::quote(p.fact()->name) + " needs a value named `hunt`, `flee`, `flock` or `none`");
    } else if (!p.has("is")) {
        p.refuse("", "a bool needs `is`, to say which intent makes it true");
    } else if (p.text("is") == "flock" && !p.flag("gather")) {
        p.refuse("is", "the intent is never `flock` unless `gather` is true; set that too");
    }
    return [chooser = RankChooser(p), readings](Context& c) {
        return readings[static_cast<std::size_t>(chooser(c).choice.intent)];
    };
}

void add_score_sense(Library& library, Description description, float Choice::* score) {
    add_measure(library, RankChooser::describe(description), "rank/unit", [score](const Parameters& p) {
        return [score, chooser = RankChooser(p)](Context& c) { return chooser(c).choice.*score; };
    });
}

void add_rank_target(Library& library, Description description, Intent intent) {
    add_target(library, RankChooser::describe(description), [intent](const Parameters& p) {
        return TargetSelector{.find = [intent, chooser = RankChooser(p)](Context& c, IsFree free) {
            const auto [choice, target] = chooser(c, free);
            return choice.intent == intent ? std::optional(Sighting::of(*target)) : std::nullopt;
        }};
    });
}

}  // namespace

void add_hunting(Library& library) {
    Description hunt_or_flee("hunt_or_flee",
                             "Charges the best group of lower `rank`, or runs from those of higher, as `fear` decides. "
                             "With neither near it asks for nothing, so it blends with `flock`.",
                             {speed_param()});
    library.add_strategy(Weave::describe(RankChooser::describe(hunt_or_flee).with({RankChooser::gather_param()})),
                         load_hunt_or_flee);

    Description intent(
        "intent",
        "What `hunt_or_flee` would do. An enum takes its value named `hunt`, `flee`, `flock` or `none`, "
        "or else its first.",
        {Param::choice("is", "For a bool, the intent that makes it true.", {"none", "flock", "hunt", "flee"})});
    library.add_sense(RankChooser::describe(intent)
                          .with({RankChooser::gather_param()})
                          .writes({model::FactType::boolean, model::FactType::enumeration}),
                      load_intent);
    add_score_sense(library,
                    {"food", "The best group of lower `rank`: its sum of rank over distance, times 1 - `fear`."},
                    &Choice::food);
    add_score_sense(library,
                    {"danger", "The worst group of higher `rank`: its sum of rank over distance, times `fear`."},
                    &Choice::danger);
    add_rank_target(library, {"prey", "The nearest of the best group of lower `rank`, unless danger outweighs it."},
                    Intent::hunt);
    add_rank_target(library, {"threat", "The nearest of the worst group of higher `rank`, unless food outweighs it."},
                    Intent::flee);
}

}  // namespace ploy::body
