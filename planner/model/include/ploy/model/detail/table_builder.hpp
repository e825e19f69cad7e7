#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include "ploy/model/key_table.hpp"

/// Turns a struct's `list_keys` into its KeyTable, and C++ types into Shapes.
namespace ploy::model::detail {

template <class T>
constexpr Shape make_shape();

template <class T>
inline constexpr Shape shape_for = make_shape<T>();

/// What `list_keys` is given, with an object of the struct from which to tell where its members lie.
class TableBuilder {
public:
    explicit TableBuilder(const void* record) : record_(static_cast<const std::byte*>(record)) {}

    /// Such as "an action".
    void noun(std::string_view noun) { table_.noun = noun; }
    template <class T>
    void add(std::string_view name, const T& member, std::string_view help = {}, const Key& key = {}) {
        add_row(name, shape_for<T>, &member, help, key);
    }
    /// The key `name`, by which the rest of the file refers to the object.
    void name(const std::string& member, std::string_view help);
    /// Adds `description` here, and `extras` after every other key.
    void notes(const Notes& member);
    /// Adds `ploy`.
    void version();

    [[nodiscard]] KeyTable finish();

private:
    void add_row(std::string_view name, const Shape& shape, const void* member, std::string_view help, const Key& key);

    const std::byte* record_;
    const Notes* notes_ = nullptr;
    KeyTable table_;
};

template <class T>
concept HasKeys = requires(TableBuilder& keys, const T& record) { list_keys(keys, record); };

template <HasKeys T>
const KeyTable& table_for() {
    static const KeyTable table = [] {
        const T record{};
        TableBuilder keys(&record);
        list_keys(keys, record);
        return keys.finish();
    }();
    return table;
}

template <class T>
inline constexpr auto choices_for = choice_names(T());

template <class T>
constexpr Shape choice_shape() {
    return {.kind = ValueKind::choice,
            .choices = choices_for<T>,
            .count = [](const void* value) { return static_cast<std::size_t>(*static_cast<const T*>(value)); },
            .set_count = [](void* value, std::size_t position) { *static_cast<T*>(value) = static_cast<T>(position); }};
}

template <class Item>
constexpr Shape holder_shape(const std::optional<Item>* /*type*/) {
    using T = std::optional<Item>;
    return {.kind = ValueKind::optional,
            .innermost = shape_for<Item>.innermost,
            .item = &shape_for<Item>,
            .count = [](const void* value) -> std::size_t { return static_cast<const T*>(value)->has_value(); },
            .set_count = [](void* value, std::size_t size) { *static_cast<T*>(value) = size > 0 ? T(Item()) : T(); },
            .item_at = [](void* value, std::size_t) -> void* { return static_cast<T*>(value)->operator->(); }};
}

template <class Entry>
auto name_and_value(Entry& entry) {
    auto& [name, value] = entry;
    return std::pair(&name, &value);
}

template <class Item>
constexpr Shape holder_shape(const std::vector<Item>* /*type*/) {
    using T = std::vector<Item>;
    Shape shape{.kind = ValueKind::list,
                .item_bytes = sizeof(Item),
                .count = [](const void* value) { return static_cast<const T*>(value)->size(); },
                .set_count = [](void* value, std::size_t size) { *static_cast<T*>(value) = T(size); }};
    if constexpr (std::is_aggregate_v<Item> && !HasKeys<Item> && !std::is_same_v<Item, Component>) {
        shape.kind = ValueKind::map;
        shape.item = &shape_for<std::remove_pointer_t<decltype(name_and_value(std::declval<Item&>()).second)>>;
        shape.item_at = [](void* map, std::size_t i) -> void* {
            return name_and_value((*static_cast<T*>(map))[i]).second;
        };
        shape.name_at = [](void* map, std::size_t i) { return name_and_value((*static_cast<T*>(map))[i]).first; };
    } else {
        shape.item = &shape_for<Item>;
        shape.item_at = [](void* list, std::size_t i) -> void* { return &(*static_cast<T*>(list))[i]; };
    }
    shape.innermost = shape.item->innermost;
    return shape;
}

/// The types of the first ValueKinds, in their order.
template <class T, class... Plain>
constexpr std::optional<ValueKind> kind_among() {
    std::uint8_t position = 0;
    const bool found = ((++position, std::is_same_v<T, Plain>) || ...);
    return found ? std::optional(static_cast<ValueKind>(position - 1)) : std::nullopt;
}

template <class T>
constexpr Shape make_shape() {
    constexpr auto plain =
        kind_among<T, bool, int, std::int64_t, double, std::string, Quantity, Literal, Value, Component>();
    if constexpr (plain.has_value()) {
        return {.kind = *plain};
    } else if constexpr (std::is_enum_v<T>) {
        return choice_shape<T>();
    } else if constexpr (HasKeys<T>) {
        return {.kind = ValueKind::record, .table = table_for<T>};
    } else {
        return holder_shape(static_cast<const T*>(nullptr));
    }
}

}  // namespace ploy::model::detail
