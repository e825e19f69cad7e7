#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "ploy/core/limits.hpp"
#include "ploy/json/write.hpp"
#include "ploy/model/document.hpp"
#include "ploy/model/registry.hpp"
#include "reader.hpp"
#include "shape.hpp"

// How each type of the model is read from JSON and written to it. A struct says so by a table of its fields.
namespace ploy::json::detail {

template <class Owner>
struct Field {
    Key key;
    void (*read)(Reader&, const Node&, const Key&, Owner&);
    /// Gives nothing to leave the key out.
    std::optional<Value> (*write)(const Owner&, const Key&);
    Shape (*shape)();
};

/// Specialise with `noun`, and `fields` in the order of writing. An optional `check` sees each object once it is read.
template <class T>
struct Table;
/// Specialise for an enum with `names`, in the order of its values.
template <class T>
struct Choices;
/// Specialise for a struct whose list is one object in a file, with the members `name` and `value`.
template <class T>
struct Entry;

template <class T>
concept Tabled = requires { Table<T>::noun; };
template <class T>
concept Listed = requires { Choices<T>::names; };
template <class T>
concept Keyed = requires { Entry<T>::name; };

void decode(Reader& reader, const Node& node, const Key& key, bool& out);
void decode(Reader& reader, const Node& node, const Key& key, int& out);
void decode(Reader& reader, const Node& node, const Key& key, std::int64_t& out);
void decode(Reader& reader, const Node& node, const Key& key, double& out);
void decode(Reader& reader, const Node& node, const Key& key, std::string& out);
void decode(Reader& reader, const Node& node, const Key& key, Value& out);
void decode(Reader& reader, const Node& node, const Key& key, model::Quantity& out);
void decode(Reader& reader, const Node& node, const Key& key, model::Literal& out);
void decode(Reader& reader, const Node& node, const Key& key, model::Component& out);

template <class T>
    requires std::is_integral_v<T> || std::is_same_v<T, std::string> || std::is_same_v<T, Value>
Value encode(const T& value, const Key& /*key*/) {
    return value;
}
inline Value encode(double value, const Key& /*key*/) { return plain_number(value); }
Value encode(const model::Component& component, const Key& key);

template <class... Alternatives>
Value encode(const std::variant<Alternatives...>& value, const Key& key) {
    return std::visit([&](const auto& one) { return encode(one, key); }, value);
}

template <Listed T>
void decode(Reader& reader, const Node& node, const Key& /*key*/, T& out) {
    out = static_cast<T>(reader.choose(node, Choices<T>::names));
}

template <Listed T>
Value encode(T value, const Key& /*key*/) {
    return std::string(Choices<T>::names[static_cast<std::size_t>(value)]);
}

template <class T>
void decode(Reader& reader, const Node& node, const Key& key, std::optional<T>& out) {
    decode(reader, node, key, out.emplace());
}

template <class T>
Value encode(const std::optional<T>& value, const Key& key) {
    return value ? encode(*value, key) : Value();
}

/// An item that cannot be read still takes its place, so that paths into the list stay true.
template <class T>
void decode(Reader& reader, const Node& node, const Key& key, std::vector<T>& out) {
    if (!reader.expect(node, Type::list, "a list")) return;
    constexpr bool of_objects = std::is_aggregate_v<T>;
    if (of_objects && !reader.admit(node, key.most)) return;
    out.reserve(node.size());
    for (const Node& item : reader.tree().children(node)) {
        if (reader.gave_up()) return;
        const Reader::Inside inside(reader, out.size());
        decode(reader, item, key, out.emplace_back());
    }
}

template <class T>
Value encode(const std::vector<T>& items, const Key& key) {
    Value::List list;
    list.reserve(items.size());
    for (const T& item : items) list.push_back(encode(item, key));
    return list;
}

template <Keyed T>
void decode(Reader& reader, const Node& node, const Key& key, std::vector<T>& out) {
    if (!reader.expect(node, Type::object, "an object of names and values")) return;
    const auto pairs = reader.tree().children(node);
    for (std::size_t i = 0; i < pairs.size() && !reader.gave_up(); i += 2) {
        T& entry = out.emplace_back();
        entry.*Entry<T>::name = reader.tree().text(pairs[i]);
        const Reader::Inside inside(reader, entry.*Entry<T>::name);
        decode(reader, pairs[i + 1], key, entry.*Entry<T>::value);
    }
    std::ranges::sort(out, {}, Entry<T>::name);
}

/// By name, as JSON gives the order of members no meaning.
Value sorted_by_key(Value::Object members);

template <Keyed T>
Value encode(const std::vector<T>& entries, const Key& key) {
    Value::Object members;
    for (const T& entry : entries) members.push_back({entry.*Entry<T>::name, encode(entry.*Entry<T>::value, key)});
    return sorted_by_key(std::move(members));
}

template <Tabled T>
void decode(Reader& reader, const Node& node, const Key& /*key*/, T& out) {
    constexpr auto& fields = Table<T>::fields;
    static constexpr auto names = [] {
        std::array<std::string_view, fields.size()> all;
        std::ranges::transform(fields, all.begin(), [](const Field<T>& field) { return field.key.name; });
        return all;
    }();
    if (!reader.expect(node, Type::object, "an object")) return;

    std::array<bool, names.size()> seen{};
    const auto pairs = reader.tree().children(node);
    for (std::size_t i = 0; i < pairs.size() && !reader.gave_up(); i += 2) {
        auto index = static_cast<std::size_t>(std::ranges::find(names, reader.tree().text(pairs[i])) - names.begin());
        // A misspelt key is read as what it likely meant, so that one slip makes one error.
        if (index == names.size()) index = reader.unknown_key(node, pairs[i], names, Table<T>::noun);
        if (index == names.size() || std::exchange(seen[index], true)) continue;
        const Reader::Inside inside(reader, names[index]);
        fields[index].read(reader, pairs[i + 1], fields[index].key, out);
    }
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (fields[i].key.required && !seen[i]) reader.missing_key(node, names[i], Table<T>::noun);
    }
    if constexpr (requires { &Table<T>::check; }) Table<T>::check(reader, node, out);
}

template <Tabled T>
Value encode(const T& object, const Key& /*key*/) {
    Value::Object members;
    for (const Field<T>& field : Table<T>::fields) {
        if (auto value = field.write(object, field.key))
            members.push_back({std::string(field.key.name), std::move(*value)});
    }
    return members;
}

template <class T>
bool is_left_out(const T& value) {
    if constexpr (requires { value.has_value(); }) return !value.has_value();
    if constexpr (requires { value.empty(); }) return value.empty();
    return false;
}

template <class T>
Shape shape_of() {
    using enum Shape::Kind;
    if constexpr (std::is_same_v<T, Value>) {
        return {anything};
    } else if constexpr (std::is_same_v<T, bool>) {
        return {flag};
    } else if constexpr (std::is_integral_v<T>) {
        return {whole, std::min(static_cast<double>(std::numeric_limits<T>::max()), limits::largest_int)};
    } else if constexpr (std::is_same_v<T, double>) {
        return {number};
    } else if constexpr (std::is_same_v<T, std::string>) {
        return {text};
    } else if constexpr (std::is_same_v<T, model::Quantity>) {
        return {quantity};
    } else if constexpr (std::is_same_v<T, model::Literal>) {
        return {literal};
    } else if constexpr (std::is_same_v<T, model::Component>) {
        return {component};
    } else if constexpr (Listed<T>) {
        return {.kind = choice, .choices = Choices<T>::names};
    } else if constexpr (Tabled<T>) {
        Shape shape{.kind = table, .noun = Table<T>::noun};
        for (const Field<T>& row : Table<T>::fields) shape.rows.push_back({row.key, row.shape});
        return shape;
    } else if constexpr (requires(T maybe) { maybe.has_value(); }) {
        return shape_of<typename T::value_type>();
    } else if constexpr (Keyed<typename T::value_type>) {
        using Item = typename T::value_type;
        return {.kind = map, .item = shape_of<std::remove_cvref_t<decltype(std::declval<Item>().*Entry<Item>::value)>>};
    } else {
        return {.kind = list, .item = shape_of<typename T::value_type>};
    }
}

template <class Owner, class T>
Owner owner_of(T Owner::*);

/// A row of a table: the key, and the member (or the member of a member) that holds its value.
template <auto First, auto... Rest>
constexpr auto field(Key key) {
    using Owner = decltype(owner_of(First));
    return Field<Owner>{
        key,
        [](Reader& reader, const Node& node, const Key& own, Owner& out) {
            decode(reader, node, own, ((out.*First).*....*Rest));
        },
        [](const Owner& object, const Key& own) -> std::optional<Value> {
            const auto& value = ((object.*First).*....*Rest);
            if (!own.required && is_left_out(value)) return std::nullopt;
            return encode(value, own);
        },
        shape_of<std::remove_cvref_t<decltype(((std::declval<Owner&>().*First).*....*Rest))>>,
    };
}

template <auto... Members>
constexpr auto field(const char* name) {
    return field<Members...>(Key{name});
}

template <auto... Members>
constexpr auto required(const char* name) {
    return field<Members...>(Key{.name = name, .required = true});
}

template <class T>
inline constexpr auto description = field<&T::notes, &model::Notes::description>("description");
template <class T>
inline constexpr auto extras = field<&T::notes, &model::Notes::extras>("extras");

/// The `ploy` key, which `check_version` has dealt with before the rest is read.
template <class T>
inline constexpr Field<T> version{
    Key{"ploy"},
    [](Reader&, const Node&, const Key&, T&) {},
    [](const T&, const Key&) { return std::optional<Value>(model::format_version); },
    [] { return Shape{Shape::Kind::version}; },
};

/// False where the rest of the file is not worth reading, as it is of another version or kind.
[[nodiscard]] bool check_version(Reader& reader);

}  // namespace ploy::json::detail
