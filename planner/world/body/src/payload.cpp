#include "payload.hpp"

namespace ploy::body {

Param EffectSource::describe(std::string_view help) {
    std::vector<std::string> stats;
    for (const StatSpec& stat : stat_specs()) stats.emplace_back(stat.name);
    return Param::record(
        "effect", help,
        {Param::text("name", "For the `affected` sense and the trace. It replaces an effect of the same name.")
             .required(),
         Param::quantity("duration", "How long it lasts.").in("s").otherwise(2).from(0),
         Param::any_of("stats", "The body's stats that it changes. Conditions still see their plain values.",
                       std::move(stats)),
         Param::quantity("scale", "What they are multiplied by.").otherwise(1).from(0),
         Param::quantity("add", "What is then added to them.").otherwise(0),
         Param::flag("stun", "The agent stops, cancels its action and starts none.", false)});
}

EffectSource::EffectSource(const Parameters& parameters) {
    if (!parameters.has("effect")) return;
    const Parameters effect = parameters.record("effect");
    effect.needs("scale", "stats");
    effect.needs("add", "stats");
    effect_ = {.name = std::string(effect.text("name")),
               .tag = effect.mention("name", Mention::Kind::effect_source),
               .stun = effect.flag("stun")};
    for (const Value& name : effect.value("stats").items()) {
        for (std::size_t i = 0; i < stat_count; ++i) {
            if (stat_specs()[i].name == name.text()) effect_.stats.set(i);
        }
    }
    seconds_ = effect.quantity("duration");
    scale_ = effect.quantity("scale");
    add_ = effect.quantity("add");
}

Effect EffectSource::operator()(const Context& context) const {
    Effect effect = effect_;
    effect.seconds = context(seconds_);
    effect.scale = context(scale_);
    effect.add = context(add_);
    return effect;
}

Description& PayloadSource::describe(Description& description) {
    return description.with(
        {Param::quantity("damage", "Taken from one part of whomever it hits.").in("health").otherwise(10).from(0),
         Param::text("aim_at", "The slot to hit. Otherwise a part is chosen by chance, the larger the likelier.")
             .in("slot"),
         Param::quantity("precision", "The chance of hitting `aim_at`.").otherwise(1).between(0, 1),
         Param::quantity("knockback", "The speed given to whomever it hits.").in("units/s").otherwise(0).from(0),
         EffectSource::describe("A timed effect on whomever it hits."),
         Param::flag("friendly_fire", "It hits the agent's own team too.", false)});
}

PayloadSource::PayloadSource(const Parameters& parameters)
    : damage_(parameters.quantity("damage")),
      slot_(parameters.mention("aim_at", Mention::Kind::slot)),
      precision_(parameters.quantity("precision")),
      knockback_(parameters.quantity("knockback")),
      effect_(parameters),
      friendly_fire_(parameters.flag("friendly_fire")) {
    parameters.needs("precision", "aim_at");
}

Payload PayloadSource::operator()(const Context& context) const {
    return {context(damage_), slot_, context(precision_), context(knockback_), effect_(context), friendly_fire_};
}

}  // namespace ploy::body
