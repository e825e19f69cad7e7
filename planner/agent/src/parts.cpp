#include "parts.hpp"

#include <algorithm>

#include "ploy/model/detail/decimal.hpp"

namespace ploy::detail {
namespace {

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

void enter_state(Mind& mind, SlotId slot, EnumValue state) {
    mind.domain().set(mind.state, mind.domain()[slot].fact, static_cast<double>(state.index()));
    mind.emit({.kind = EventKind::part, .slot = slot, .state = state});
    mind.touch();
}

}  // namespace

EnumValue part_state(const Mind& mind, SlotId slot) {
    return EnumValue(static_cast<std::size_t>(mind.domain().get(mind.state, mind.domain()[slot].fact)));
}

void note_part_written(Mind& mind, SlotId slot, EnumValue previous) {
    const SlotInfo& info = mind.domain()[slot];
    const EnumValue state = part_state(mind, slot);
    if (!is_written_only(info, state)) {
        mind.extras->health[slot.index()] = decimal::multiply(top_of_band(info, state), info.health);
    }
    if (state != previous) mind.emit({.kind = EventKind::part, .slot = slot, .state = state});
}

void damage_part(Mind& mind, SlotId slot, double amount) {
    if (amount == 0) return;
    double& health = mind.extras->health[slot.index()];
    health = std::max(0.0, decimal::subtract(health, amount));
    const EnumValue state = state_for_health(mind.domain()[slot], health);
    if (state > part_state(mind, slot)) enter_state(mind, slot, state);
}

void repair_part(Mind& mind, SlotId slot, double amount) {
    if (amount == 0) return;
    const SlotInfo& info = mind.domain()[slot];
    double& health = mind.extras->health[slot.index()];
    health = std::min(info.health, decimal::add(health, amount));
    const EnumValue present = part_state(mind, slot);
    const EnumValue state = state_for_health(info, health);
    if (state < present && !is_written_only(info, present)) enter_state(mind, slot, state);
}

}  // namespace ploy::detail
