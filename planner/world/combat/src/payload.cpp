#include "payload.hpp"

namespace ploy::body {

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
