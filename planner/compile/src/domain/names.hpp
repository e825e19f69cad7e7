#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "ploy/core/text.hpp"

namespace ploy::detail {

struct NameHash {
    using is_transparent = void;
    std::size_t operator()(std::string_view name) const { return std::hash<std::string_view>{}(name); }
};

/// For lookups only: its order is not the same everywhere.
template <class T>
using NameMap = std::unordered_map<std::string, T, NameHash, std::equal_to<>>;

template <class T>
[[nodiscard]] const T* look_up(const NameMap<T>& map, std::string_view name) {
    const auto found = map.find(name);
    return found == map.end() ? nullptr : &found->second;
}

/// Of two items with one name, the first.
template <class Items>
[[nodiscard]] NameMap<std::size_t> index_names(const Items& items) {
    NameMap<std::size_t> indices;
    indices.reserve(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) indices.try_emplace(items[i].name, i);
    return indices;
}

using text::names_of;

}  // namespace ploy::detail
