#include "presence_filter.hpp"

namespace ploy::body {

Description& PresenceFilter::describe(Description& description) {
    return description.with(
        {Param::text("tag", "A thing's tag, or an agent's kind, spawn or team. Left out, any agent counts.").in("tag"),
         Param::choice("team", "Which agents count.", {"any", "enemies", "allies"}),
         Param::quantity("range", "Only those whose centres are this near count.").in("units").from(0),
         Param::flag("visible", "Only those that the agent can see count.", false)});
}

PresenceFilter::PresenceFilter(const Parameters& parameters)
    : tag_(parameters.mention("tag")),
      side_(static_cast<Side>(parameters.choice("team"))),
      range_(parameters.quantity("range", unbounded)),
      visible_(parameters.flag("visible")) {}

float PresenceFilter::range(const Context& context) const {
    const float reach = context(range_);
    if (reach != unbounded) context.notes().range("looks", context.self.body.position, reach);
    return reach;
}

bool PresenceFilter::passes(const Context& context, const Presence& other) const {
    if (other.handle == context.self.handle || !(tag_.valid() ? other.has(tag_) : other.is_agent())) return false;
    if (side_ != Side::any && (!other.is_agent() || (other.team == context.self.team) != (side_ == Side::allies))) {
        return false;
    }
    return visible_ ? context.perceives(other) : context.trusts(other);
}

}  // namespace ploy::body
