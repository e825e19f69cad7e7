#include <algorithm>

#include "aim.hpp"
#include "catalogue.hpp"
#include "ploy/body/actor.hpp"
#include "ploy/core/text.hpp"
#include "presence_filter.hpp"

namespace ploy::body {
namespace {

Measure load_distance(const Parameters& p) {
    std::vector<Quantity> limits;
    for (const char* key : {"above", "below"}) {
        if (p.has(key)) limits.push_back(p.quantity(key));
    }
    const std::string_view fact = p.fact()->name;
    return [aim = Aim(p), fact, limits, bands = p.numbers("bands")](Context& c) {
        if (const auto notes = c.notes()) {
            for (const Quantity& limit : limits) notes.range(fact, c.self.body.position, c(limit));
            for (const float band : bands) notes.range(fact, c.self.body.position, band);
        }
        const auto target = aim(c);
        return target ? steering::distance(c.self.body.position, target->body.position) : endless_reading;
    };
}

Measure load_bearing(const Parameters& p) {
    return [aim = Aim(p)](Context& c) {
        const auto target = aim(c);
        if (!target) return 180.0F;
        const Vec towards = steering::direction(target->body.position - c.self.body.position, c.self.body.forward);
        return steering::degrees(steering::length(steering::rotation_between(c.self.body.forward, towards)));
    };
}

Sense load_exists(const Parameters& p) {
    return [aim = Aim(p)](Context& c) { return aim(c) ? 1.0 : 0.0; };
}

Sense load_sees(const Parameters& p) {
    return [aim = Aim(p)](Context& c) {
        const auto target = aim(c);
        const bool seen = target && target->seen && c.perceives({.body = target->body}) &&
                          c.is_clear(c.self.body.position, target->body.position);
        return seen ? 1.0 : 0.0;
    };
}

Measure load_count(const Parameters& p) {
    return [filter = PresenceFilter(p)](Context& c) {
        float count = 0;
        c.world.each_near(c.self.body.position, filter.range(c), [&](const Presence& other) {
            if (!filter.passes(c, other)) return;
            c.notes().neighbour(c.self.body.position, other.body.position);
            ++count;
        });
        return count;
    };
}

Measure load_health(const Parameters& p) {
    const std::optional<TargetSelector> other = p.target("target");
    if (!other && p.has("slot")) {
        const auto slot = p.domain().find_slot(p.text("slot"));
        if (!slot) p.refuse("slot", slot.error().diagnostics.front().message);
    }
    return [other, slot = p.mention("slot", Mention::Kind::slot), share = p.flag("fraction")](Context& c) {
        const auto target = other ? find_any(c, *other) : Sighting::of(c.self);
        if (!target) return 0.0F;
        const Health health = other ? c.world.health(target->handle, slot) : c.health(slot);
        return share && health.full > 0 ? health.left / health.full : health.left;
    };
}

Measure load_affected(const Parameters& p) {
    return [name = p.mention("name", Mention::Kind::effect)](Context& c) {
        const auto found = std::ranges::find(c.self.effects, name, &Effect::tag);
        return found == c.self.effects.end() ? 0 : found->seconds + c.dt;
    };
}

Measure load_speed(const Parameters& /*p*/) {
    return [](Context& c) { return steering::length(c.self.body.velocity); };
}

Measure load_clock(const Parameters& p) {
    return [period = p.number("period")](Context& c) {
        return static_cast<float>(period > 0 ? std::fmod(c.mind.time(), period) : c.mind.time());
    };
}

Param target_or_enemy() { return Param::component("target", "By default, the enemy.", Role::target); }

Description describe_about(std::string_view kind, std::string_view help) {
    return {kind, help, {position_param(), target_or_enemy()}};
}

}  // namespace

void add_senses(Library& library) {
    add_measure(library, describe_about("distance", "Between the agent's centre and a target's. With none, a million."),
                "units", load_distance);
    add_measure(library,
                describe_about("bearing", "The angle between the agent's facing and a target. With none, 180."),
                "degrees", load_bearing);
    library.add_sense(Description("exists", "Whether there is such a target, seen or remembered.", {target_or_enemy()})
                          .writes({model::FactType::boolean}),
                      load_exists);
    library.add_sense(describe_about("sees", "Whether a target is in sight now, with no obstacle between.")
                          .writes({model::FactType::boolean}),
                      load_sees);
    Description count("count", "How many things or other agents fit.");
    add_measure(library, PresenceFilter::describe(count), "", load_count);
    add_measure(library,
                {"health",
                 "The health that is left, of the agent or of a target. With no such target or part, 0.",
                 {Param::component("target", "By default, the agent itself.", Role::target),
                  Param::text("slot", "Of this slot's part alone. By default, the sum of all.").in("slot"),
                  Param::flag("fraction", "From 0 to 1, rather than in points.", false)}},
                "", load_health);
    add_measure(library,
                {"affected",
                 "The time that a timed effect on the agent has left.",
                 {Param::text("name", "The effect's.").required()}},
                "s", load_affected);
    add_measure(library, {"speed", "How fast the agent is moving."}, "units/s", load_speed);
    add_measure(library,
                {"clock",
                 "The time since the agent began.",
                 {Param::number("period", "It starts again from 0 after this long.").in("s").from(1e-3)}},
                "s", load_clock);
}

}  // namespace ploy::body
