#include "facts/facts.hpp"

#include <algorithm>
#include <cmath>

#include "ploy/agent/detail/archive.hpp"
#include "ploy/model/detail/decimal.hpp"

namespace ploy::detail {
namespace {

EnumValue part_state(const Domain& domain, StateView state, SlotId slot) {
    return EnumValue(static_cast<std::size_t>(domain.get(state, domain[slot].fact)));
}

/// Whether no amount of health leads to the state.
bool is_written_only(const SlotInfo& slot, EnumValue state) {
    return !slot.above[state.index()] && state.index() + 1 < slot.above.size();
}

EnumValue state_for_health(const SlotInfo& slot, double health) {
    const double fraction = decimal::divide(health, slot.health);
    for (std::size_t state = 0; state + 1 < slot.above.size(); ++state) {
        if (slot.above[state] && fraction > *slot.above[state]) return EnumValue(state);
    }
    return EnumValue(slot.above.size() - 1);
}

/// As a fraction of the part's health.
double top_of_band(const SlotInfo& slot, EnumValue state) {
    double top = 1;
    for (std::size_t earlier = 0; earlier < state.index(); ++earlier)
        top = std::min(top, slot.above[earlier].value_or(1));
    return top;
}

}  // namespace

Facts::Facts(const Domain& domain, std::pmr::memory_resource* memory) : state_(domain.initial_state(), memory) {
    if (domain.slots().empty()) return;
    health_.ensure(memory).reserve(domain.slots().size());
    for (const SlotInfo& slot : domain.slots()) health_->push_back(slot.health);
}

Result<> Facts::set(const Domain& domain, FactId fact, double value, EventQueue& events) {
    const FactInfo& info = domain[fact];
    if (info.kind != FactKind::slot) return domain.set(state_, fact, value);
    const EnumValue previous = part_state(domain, state_, info.slot);
    Result<> written = domain.set(state_, fact, value);
    if (written) follow_written_state(domain, info.slot, previous, events);
    return written;
}

void Facts::apply(const Domain& domain, ActionId action, State& after, EventQueue& events) {
    std::ranges::swap_ranges(state_.words(), after.words());
    if (!health_) return;
    for (const EffectInfo& effect : domain[action].effects) {
        const FactInfo& fact = domain[effect.fact];
        if (fact.kind == FactKind::slot) {
            follow_written_state(domain, fact.slot, part_state(domain, after, fact.slot), events);
        }
    }
}

bool Facts::damage(const Domain& domain, SlotId slot, double amount, EventQueue& events) {
    if (amount == 0) return false;
    double& health = (*health_)[slot.index()];
    health = std::max(0.0, decimal::subtract(health, amount));
    const EnumValue state = state_for_health(domain[slot], health);
    if (state <= part_state(domain, state_, slot)) return false;
    enter_state(domain, slot, state, events);
    return true;
}

bool Facts::repair(const Domain& domain, SlotId slot, double amount, EventQueue& events) {
    if (amount == 0) return false;
    const SlotInfo& info = domain[slot];
    double& health = (*health_)[slot.index()];
    health = std::min(info.health, decimal::add(health, amount));
    const EnumValue present = part_state(domain, state_, slot);
    const EnumValue state = state_for_health(info, health);
    if (state >= present || is_written_only(info, present)) return false;
    enter_state(domain, slot, state, events);
    return true;
}

void Facts::enter_state(const Domain& domain, SlotId slot, EnumValue state, EventQueue& events) {
    domain.set(state_, domain[slot].fact, static_cast<double>(state.index()));
    events.emit(domain, {.kind = EventKind::part, .slot = slot, .state = state});
}

void Facts::follow_written_state(const Domain& domain, SlotId slot, EnumValue previous, EventQueue& events) {
    const SlotInfo& info = domain[slot];
    const EnumValue state = part_state(domain, state_, slot);
    if (!is_written_only(info, state)) {
        (*health_)[slot.index()] = std::min(info.health, decimal::multiply(top_of_band(info, state), info.health));
    }
    if (state != previous) events.emit(domain, {.kind = EventKind::part, .slot = slot, .state = state});
}

void Facts::fields(Archive& archive) {
    const Domain& domain = archive.domain();
    archive("state", state_);
    archive.by_name<SlotId>("health", domain.slots().size(), [&](SlotId slot) {
        const double full = domain[slot].health;
        double was_full = full;
        double left = health(slot);
        double state = domain.get(state_, domain[slot].fact);
        archive.amount("full", was_full);
        archive.amount("left", left);
        const bool state_exists = archive.fact_value("state", domain[slot].fact, state);
        if (!archive.reading() || !archive.require(was_full > 0, "a part has no health")) return;
        // A part whose full health has changed keeps the same fraction of it.
        left = std::min(was_full == full ? left : left / was_full * full, full);
        (*health_)[slot.index()] = left;
        if (!state_exists)
            domain.set(state_, domain[slot].fact, static_cast<double>(state_for_health(domain[slot], left).index()));
    });
}

std::optional<double> effect_value(const Domain& domain, const EffectInfo& effect, StateView before) {
    const double value = effect.value.evaluate(before);
    const FactInfo& fact = domain[effect.fact];
    return std::isfinite(value) && value >= fact.min && value <= fact.max ? std::optional(value) : std::nullopt;
}

}  // namespace ploy::detail
