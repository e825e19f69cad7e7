#pragma once

#include "mind.hpp"

namespace ploy::detail {

[[nodiscard]] EnumValue part_state(const Mind& mind, SlotId slot);
/// Follows a write to the slot's fact, which held `previous`: sets the part's health, and reports any change.
void note_part_written(Mind& mind, SlotId slot, EnumValue previous);
void damage_part(Mind& mind, SlotId slot, double amount);
void repair_part(Mind& mind, SlotId slot, double amount);

}  // namespace ploy::detail
