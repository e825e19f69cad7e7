#include "combat.hpp"

namespace ploy::body {
namespace {

Trait load_mortal(const Parameters& p) {
    const bool has_parts = !p.domain().slots().empty();
    const float health = p.number("health", p.has("when") || has_parts ? 0 : 1);
    return {.place =
                [health, vanish = p.flag("vanish")](Context& c) {
                    // A reload may have changed `health`, and then the same share of it is left.
                    Health& hull = c.self.hull;
                    if (hull.full != health) hull = {hull.full > 0 ? hull.left / hull.full * health : health, health};
                    c.self.vanishes = vanish;
                },
            .sense =
                [when = p.condition("when"), health](Context& c) {
                    if (health > 0 && c.self.hull.left <= 0) c.self.destroyed = true;
                    if (when) {
                        c.self.destroyed = c.self.destroyed || when->holds(c.mind.state());
                    } else if (health == 0) {
                        c.self.destroyed = c.health().left <= 0;
                    }
                }};
}

}  // namespace

void add_mortal(Library& library) {
    library.add_trait(
        {"mortal",
         "The agent can be destroyed, and then no longer senses, acts or counts as a target. With neither `when` nor "
         "`health`, that is when its parts have no health left or, if it has none, at the first point of damage.",
         {Param::condition("when", "It is destroyed once this holds, such as `core == broken`."),
          Param::number("health", "It is destroyed by this much damage in all.").in("health").from(1e-3),
          Param::flag("vanish", "It leaves the world, rather than lie there as a wreck.", false)}},
        load_mortal);
    library.body().fatal_kind = "mortal";
    library.body().fatal_parameter = "when";
}

}  // namespace ploy::body
