#pragma once

#include <map>
#include <span>
#include <string_view>

#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// Finds a Domain's items by name, where a miss is ordinary and needs no suggestion.
template <class ItemId>
class Names {
public:
    template <class Info>
    explicit Names(std::span<const Info> items) {
        for (std::size_t index = 0; index < items.size(); ++index) ids_.emplace(items[index].name, ItemId(index));
    }

    [[nodiscard]] ItemId operator[](std::string_view name) const {
        const auto found = ids_.find(name);
        return found == ids_.end() ? ItemId() : found->second;
    }

private:
    std::map<std::string_view, ItemId> ids_;
};

/// The part in a slot, or nothing for an empty slot and for no slot at all.
[[nodiscard]] inline std::string_view part_in(const Domain& domain, SlotId slot) {
    if (!slot.valid() || !domain[slot].part) return {};
    return *domain[slot].part;
}

}  // namespace ploy::detail
