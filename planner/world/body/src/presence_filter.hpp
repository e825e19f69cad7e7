#pragma once

#include "catalogue.hpp"

namespace ploy::body {

/// Which others a sense or a target is about.
class PresenceFilter {
public:
    /// Appends its parameters.
    static Description& describe(Description& description) {
        return description.with(
            {Param::text("tag", "A thing's tag, or an agent's kind, spawn or team. Left out, any agent counts.")
                 .in("tag"),
             Param::choice("team", "Which agents count.", {"any", "enemies", "allies"}),
             length_param("range", "Only those whose centres are this near count."),
             Param::flag("visible", "Only those that the agent can see count.", false)});
    }

    explicit PresenceFilter(const Parameters& p)
        : tag_(p.mention("tag")),
          side_(static_cast<Side>(p.choice("team"))),
          range_(p.quantity("range", unbounded)),
          visible_(p.flag("visible")) {}

    [[nodiscard]] float range(const Context& c) const {
        const float reach = c(range_);
        if (reach != unbounded) c.notes().range("looks", c.self.body.position, reach);
        return reach;
    }
    [[nodiscard]] Tag tag() const { return tag_; }
    /// Leaves range to the caller. Without a tag, only agents pass; the agent itself never does.
    [[nodiscard]] bool passes(const Context& c, const Presence& other) const {
        if (other.handle == c.self.handle || !(tag_.valid() ? other.has(tag_) : other.is_agent())) return false;
        if (side_ != Side::any && (!other.is_agent() || (other.team == c.self.team) != (side_ == Side::allies)))
            return false;
        return visible_ ? c.perceives(other) : c.trusts(other);
    }

private:
    enum class Side { any, enemies, allies };

    Tag tag_;
    Side side_;
    Quantity range_;
    bool visible_;
};

}  // namespace ploy::body
