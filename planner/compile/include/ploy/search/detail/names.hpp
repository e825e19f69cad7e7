#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "ploy/core/text.hpp"
#include "ploy/model/value.hpp"

namespace ploy::detail {

struct NameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

/// For lookups only: its order is not the same everywhere.
template <class T>
using NameMap = std::unordered_map<std::string, T, NameHash, std::equal_to<>>;

template <class Map>
[[nodiscard]] const typename Map::mapped_type* look_up(const Map& map, std::string_view name) {
    const auto found = map.find(name);
    return found == map.end() ? nullptr : &found->second;
}

/// Positions in a list, which must outlive it. Of two items with one name, it has the first.
using NameIndex = std::unordered_map<std::string_view, std::size_t>;

template <class Items>
[[nodiscard]] NameIndex index_names(const Items& items) {
    NameIndex indices(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) indices.try_emplace(items[i].name, i);
    return indices;
}

/// Equal values have equal hashes.
[[nodiscard]] std::uint64_t hash_of(const Value& value);

using text::names_of;

}  // namespace ploy::detail
