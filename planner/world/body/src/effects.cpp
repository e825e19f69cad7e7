#include "effects.hpp"

#include <cmath>

#include "ploy/core/text.hpp"
#include "values.hpp"

namespace ploy::body {

Result<> check_effect(const Effect& effect) {
    if (is_amount(effect.seconds) && is_amount(effect.scale) && std::isfinite(effect.add)) return {};
    return Error("the effect " + text::quote(effect.name) +
                 " needs finite `seconds` and `scale` that are not negative, and a finite `add`");
}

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
        if (const auto stat = find_stat(name.text())) effect_.stats.set(static_cast<std::size_t>(*stat));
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

}  // namespace ploy::body
