#include "effects.hpp"

#include <cmath>

#include "catalogue.hpp"
#include "ploy/core/text.hpp"
#include "values.hpp"

namespace ploy::body {

Result<> check_effect(const Effect& effect) {
    if (is_amount(effect.seconds) && is_amount(effect.scale) && std::isfinite(effect.add)) return {};
    return Error("the effect " + text::quote(effect.name) +
                 " needs finite `seconds` and `scale` that are not negative, and a finite `add`");
}

Param effect_param(std::string_view help) {
    std::vector<std::string> stats;
    for (const StatSpec& stat : stat_specs()) stats.emplace_back(stat.name);
    return Param::record(
        "effect", help,
        {Param::text("name", "For the `affected` sense and the trace. It replaces an effect of the same name.")
             .required(),
         time_param("duration", "How long it lasts.", 2),
         Param::any_of("stats", "The body's stats that it changes. Conditions still see their plain values.",
                       std::move(stats)),
         Param::quantity("scale", "What they are multiplied by.").otherwise(1).from(0),
         Param::quantity("add", "What is then added to them.").otherwise(0),
         Param::flag("stun", "The agent stops, cancels its action and starts none.", false)});
}

EffectSource load_effect(const Parameters& parameters) {
    if (!parameters.has("effect")) return [](const Context&) { return Effect{.seconds = 0, .scale = 0}; };
    const Parameters p = parameters.record("effect");
    p.needs("scale", "stats");
    p.needs("add", "stats");
    const Tag tag = p.mention("name", Mention::Kind::effect_source);
    std::bitset<stat_count> stats;
    for (const Value& name : p.value("stats").items()) {
        if (const auto stat = find_stat(name.text())) stats.set(static_cast<std::size_t>(*stat));
    }
    return [name = std::string(p.text("name")), tag, stats, seconds = p.quantity("duration"),
            scale = p.quantity("scale"), add = p.quantity("add"), stun = p.flag("stun")](const Context& c) {
        return Effect{name, tag, c(seconds), stats, c(scale), c(add), stun};
    };
}

}  // namespace ploy::body
