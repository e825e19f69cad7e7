#pragma once

#include <algorithm>
#include <vector>

#include "ploy/search/state.hpp"

namespace ploy::detail {

struct DomainData;

/// The ids of one kind of item, with their keys, by position.
template <class ItemId>
struct IdList {
    std::vector<ItemId> ids;

    /// Whether the item is at the id's position.
    [[nodiscard]] bool has(ItemId id) const { return id.index() < ids.size() && ids[id.index()] == id; }
    /// The list's own id for the same item, or one that refers to nothing.
    [[nodiscard]] ItemId operator()(ItemId id) const {
        if (has(id)) [[likely]]
            return ids[id.index()];
        if (id.key() == 0) return {};
        const auto found = std::ranges::find(ids, id);
        return found == ids.end() ? ItemId() : *found;
    }
};

struct OwnIds {
    IdList<FactId> fact;
    IdList<ActionId> action;
    IdList<GoalId> goal;
    IdList<SlotId> slot;
    IdList<TargetId> target;
    /// By fact id.
    std::vector<IdList<EnumValue>> values;
};

/// Fills in the Domain's `own`, and gives their keys to the ids by which its items refer to each other.
void give_keys(DomainData& domain);

}  // namespace ploy::detail
