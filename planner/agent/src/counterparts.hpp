#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include "ploy/search/domain.hpp"
#include "ploy/search/plan.hpp"

namespace ploy::detail {

/// The part in a slot, or nothing for an empty slot and for no slot at all.
[[nodiscard]] inline std::string_view part_in(const Domain& domain, SlotId slot) {
    if (!slot.valid() || !domain[slot].part) return {};
    return *domain[slot].part;
}

// Finds the items of one Domain in another.

/// What makes an item the same in two Domains: its name, and the part that brings it.
struct ItemName {
    /// A target's kind.
    std::string_view name;
    /// For a target, the slot that `self` means.
    std::string_view part;
    /// A hash of a target's.
    std::uint64_t parameters = 0;
    bool operator==(const ItemName&) const = default;
};

template <class ItemId>
[[nodiscard]] ItemName name_of(const Domain& domain, ItemId id) {
    return {domain[id].name, part_in(domain, domain[id].slot)};
}
[[nodiscard]] inline ItemName name_of(const Domain& domain, SlotId id) {
    return {domain[id].name, part_in(domain, id)};
}
[[nodiscard]] ItemName name_of(const Domain& domain, TargetId id);

/// Looks outwards from the item's old position, since an edit moves most items by only a few places.
template <class ItemId>
[[nodiscard]] ItemId find_item(const Domain& domain, const ItemName& name, std::size_t old_index) {
    const std::size_t start = domain.id_of(ItemId(old_index)).valid() ? old_index : 0;
    for (std::size_t gap = 0;; ++gap) {
        const ItemId later = domain.id_of(ItemId(start + gap));
        const ItemId earlier = gap < start ? domain.id_of(ItemId(start - gap - 1)) : ItemId();
        if (later.valid() && name_of(domain, later) == name) return later;
        if (earlier.valid() && name_of(domain, earlier) == name) return earlier;
        if (!later.valid() && !earlier.valid()) return {};
    }
}

/// The same item in `to`, or the invalid id.
template <class ItemId>
[[nodiscard]] ItemId counterpart(const Domain& from, ItemId id, const Domain& to) {
    return id.valid() ? find_item<ItemId>(to, name_of(from, id), id.index()) : ItemId();
}

/// What the fact holds in place of a value of its own type from another Domain: the nearest number in its range, or
/// for an enum, the value named `label`.
[[nodiscard]] std::optional<double> fit_value(const FactInfo& fact, double number, std::string_view label);

/// Makes a rule that was written for the states of `home` work on another Domain's. Facts that are gone read as
/// initial.
[[nodiscard]] ActionRule translate_rule(const ActionRule& rule, const Domain& home, const Domain& domain);

}  // namespace ploy::detail
