#include <algorithm>

#include "combat.hpp"
#include "deeds.hpp"
#include "effects.hpp"
#include "perception/recall.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/body/actor.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "values.hpp"

// Giving and taking a hit.
namespace ploy::body {
namespace {

Result<> check_hit(const Payload& payload, Vec direction, const Presence& attacker) {
    if (!is_amount(payload.damage)) {
        return Error("a hit's damage must be finite and not negative, not " + text::rounded(payload.damage));
    }
    if (!is_amount(payload.knockback) || !is_amount(payload.precision)) {
        return Error("a hit's `knockback` and `precision` must be finite and not negative");
    }
    if (!is_sound(direction) || !is_sound(direction * payload.knockback) || !is_sound(attacker.body.position)) {
        return Error("a hit's direction and its attacker's position must be finite");
    }
    return check_effect(payload.effect);
}

/// `aimed` with the chance `precision`, or else any part that has health left, the larger the likelier.
SlotId choose_part(Actor& victim, SlotId aimed, float precision) {
    const auto size = [&](SlotId id) {
        const Health part = victim.health(id);
        return part.left > 0 ? part.full : 0;
    };
    steering::Random& random = victim.physique().random;
    if (aimed.valid() && size(aimed) > 0 && random.uniform() < precision) return aimed;

    const Domain& domain = victim.mind().domain();
    const std::size_t count = domain.slots().size();
    float total = 0;
    for (std::size_t i = 0; i < count; ++i) total += size(SlotId(i));
    float roll = random.uniform() * total;
    SlotId chosen;
    for (std::size_t i = 0; i < count && roll >= 0; ++i) {
        if (size(SlotId(i)) <= 0) continue;
        chosen = SlotId(i);
        roll -= size(chosen);
    }
    return domain.id_of(chosen);
}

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

void Context::attack(Attack attack) {
    attack.payload.damage *= self.stat(Stat::damage_scale);
    if (deeds_) deeds_->shared.attacks.lend(self.attacks);
    self.attacks.push_back(std::move(attack));
}

Result<Actor::Wound> Actor::hurt(const Payload& payload, Vec direction, const Presence& attacker) {
    if (const Result<> checked = ploy::detail::noted(mind_, check_hit(payload, direction, attacker)); !checked)
        return checked.error();
    physique_.attacker = attacker.handle;
    physique_.since_hit = 0;
    const bool is_by_enemy = attacker.handle.valid() && attacker.team != physique_.team;
    if (is_by_enemy && mind_.domain().agent().perception) {
        stimulate(mind_, {subject_of(attacker, Side::enemy), to_point(attacker.body.position), Sign::heard, 1, true});
    } else if (is_by_enemy && !physique_.enemy) {
        physique_.enemy = Sighting{attacker.handle, {.position = attacker.body.position}, false};
        physique_.enemy_unseen = 0;
    }
    if (payload.effect.seconds > 0) affect(payload.effect);
    physique_.body.velocity += direction * payload.knockback;

    Wound wound{.amount = payload.damage / (1 + physique_.stat(Stat::armour))};
    if (!(wound.amount > 0)) return Wound{};
    // In decimals, so that ten hits of 0.1 leave nothing of 1.
    const double amount = decimal::from_float(wound.amount);
    const double hull_left = decimal::subtract(decimal::from_float(physique_.hull.left), amount);
    physique_.hull.left = static_cast<float>(std::max(hull_left, 0.0));
    wound.slot = choose_part(*this, slot(payload.slot), payload.precision);
    if (wound.slot.valid()) (void)mind_.damage(wound.slot, amount);
    return wound;
}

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
