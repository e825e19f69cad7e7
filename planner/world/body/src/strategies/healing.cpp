#include <algorithm>

#include "aim.hpp"
#include "body_system.hpp"
#include "catalogue.hpp"
#include "movement/travel.hpp"
#include "ploy/agent/detail/refusal.hpp"
#include "ploy/core/text.hpp"
#include "ploy/model/detail/decimal.hpp"
#include "values.hpp"

// Giving health: the strategy, and what it does to the patient.
namespace ploy::body {
namespace {

/// The part that has the least share of its health left. Invalid if all are whole.
SlotId most_damaged_part(const Actor& patient) {
    const Domain& domain = patient.mind().domain();
    SlotId worst;
    float least_share = 1;
    for (std::size_t i = 0; i < domain.slots().size(); ++i) {
        const Health part = patient.health(SlotId(i));
        if (part.full <= 0 || part.left / part.full >= least_share) continue;
        least_share = part.left / part.full;
        worst = SlotId(i);
    }
    return domain.id_of(worst);
}

class Healing {
public:
    explicit Healing(const Parameters& p)
        : place_(p.has("target") || p.has_action_target() ? std::optional(Aim::destination(p)) : std::nullopt),
          within_(place_ ? place_->within(p) : Quantity()),
          amount_(p.quantity("amount")),
          time_(p.quantity("time")),
          slot_(p.mention("slot", Mention::Kind::slot)),
          heals_self_(p.flag("self")),
          clock_(p.cell<Clock>()) {
        p.acts_side_by_side();
        p.works_in_place();
        if (place_) p.uses_journey(JourneyUse::to_an_end);
    }

    Outcome operator()(Context& c) const {
        Handle patient = c.self.handle;
        if (place_) {
            const auto target = (*place_)(c);
            if (!target) return {failed};
            if (const auto going = approach(c, *target)) return *going;
            const Presence* other = heals_self_ ? nullptr : c.find(target->handle);
            if (other && other->is_agent()) patient = other->handle;
        }
        Clock& clock = c[clock_];
        clock.tended += c.dt;
        if (clock.tended + c.dt / 2 < c(time_)) return {.progress = underway, .locked = c.uninterruptible()};
        clock = {};
        // Read first: the action's own effects may change the facts that the amount depends on.
        const float amount = c(amount_);
        if (!c.commit()) return {failed};
        c.self.aftermath.edit().heals.push_back({patient, slot_, amount});
        return {done};
    }

private:
    /// Seconds.
    struct Clock {
        float tended = 0;
        float waited = 0;
    };

    /// Nothing once the target is in reach.
    [[nodiscard]] std::optional<Outcome> approach(Context& c, const Sighting& target) const {
        Clock& clock = c[clock_];
        // Once it has begun, a patient that shifts a little is still in reach.
        const float reach = c(within_) + (clock.tended > 0 ? c.self.body.radius / 2 : 0);
        if (gap_to(c, target) <= reach && c.is_clear(c.self.body.position, target.body.position)) return std::nullopt;
        if (!c.has_legs()) {
            clock.waited += c.dt;
            return clock.waited > usual_patience ? c.fail(Cause::no_progress) : Outcome{underway};
        }
        const Outcome going = travel(c, target, {c(within_)});
        if (going.progress == failed) place_->give_up_on(c, target);
        return going.progress == done ? std::nullopt : std::optional(going);
    }

    std::optional<Aim> place_;
    Quantity within_;
    Quantity amount_;
    Quantity time_;
    Tag slot_;
    bool heals_self_;
    Cell<Clock> clock_;
};

}  // namespace

Result<> Actor::heal(const Heal& heal, Handle healer) {
    if (!is_amount(heal.amount)) {
        return ploy::detail::noted(
            mind_, Error("the health to give must be finite and not negative, not " + text::rounded(heal.amount)));
    }
    if (physique_.destroyed) return {};
    // In decimals, as hits are.
    const double amount = decimal::from_float(heal.amount);
    double left = amount;
    SlotId first;
    for (std::size_t turn = 0; turn < mind_.domain().slots().size() && left > 0; ++turn) {
        const SlotId part = heal.slot.valid() ? slot(heal.slot) : most_damaged_part(*this);
        if (!part.valid() || !mind_.domain()[part].part) break;
        const double given = std::min(left, decimal::subtract(mind_.domain()[part].health, mind_.health(part)));
        if (given <= 0 || !mind_.repair(part, given)) break;
        left = decimal::subtract(left, given);
        if (!first.valid()) first = part;
    }
    Health& hull = physique_.hull;
    const float before = hull.left;
    hull.left = std::min(hull.full, static_cast<float>(decimal::subtract(decimal::from_float(hull.left), -amount)));
    const float gained = std::max(static_cast<float>(amount - left), hull.left - before);
    if (gained > 0) physique_.aftermath.edit().healed.push_back({healer, first, gained});
    return {};
}

void BodySystem::apply_heals(Actor& healer) {
    std::erase_if(healer.physique().aftermath.edit().heals, [&](const Heal& heal) {
        const Member* patient = roster_.find(heal.patient);
        if (!patient) return false;
        (void)patient->actor->heal(heal, healer.physique().handle);
        eventful.push_back(patient->position);
        return true;
    });
}

void add_healing(Library& library) {
    library.add_strategy(
        {"heal",
         "Goes to its target, if it has one, and gives health: to that target if it is an agent, or else to itself. "
         "What has been destroyed stays so.",
         {Param::component("target", "Whom to heal, or where. By default, the action's target or thing.", Role::target),
          length_param("within", "How far from touching it can reach.", 0.4),
          Param::quantity("amount", "What it gives.").in("health").otherwise(10).from(0),
          time_param("time", "How long it tends the patient first.", 0),
          Param::text("slot", "The part to mend. By default, the most damaged ones in turn.").in("slot"),
          Param::flag("self", "It gains the health itself, even from a target that is an agent.", false)}},
        [](const Parameters& p) { return Library::Run(Healing(p)); });
}

}  // namespace ploy::body
