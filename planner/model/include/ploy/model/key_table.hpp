#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "ploy/model/behaviour.hpp"
#include "ploy/model/diagnostic.hpp"
#include "ploy/model/key.hpp"

/// The model at run time, for code that treats every key alike.
namespace ploy::model {

enum class ValueKind : std::uint8_t {
    flag,
    int32,
    int64,
    number,
    text,
    quantity,
    literal,
    /// A Value.
    data,
    component,
    /// An enum.
    choice,
    /// The `ploy` key, which no member holds.
    version,
    /// A struct with keys of its own.
    record,
    // These hold items.
    optional,
    list,
    /// A list of structs that are each a name and a value. In a file it is one object.
    map,
};

/// The keys of one struct.
struct KeyTable {
    static constexpr std::size_t most_keys = 64;

    /// Such as "an action".
    std::string_view noun;
    std::vector<Key> keys;
    /// Those of `keys`.
    std::vector<std::string_view> names;

    [[nodiscard]] const Key* find(std::string_view name) const;
};

/// The type of a member. Its functions are for `BasicRef`.
struct Shape {
    ValueKind kind = ValueKind::data;
    /// The kind that is left inside any optional, list or map.
    ValueKind innermost = kind;
    /// Of an optional's value, a list's items or a map's values.
    const Shape* item = nullptr;
    /// What one item of a list or a map takes.
    std::size_t item_bytes = 0;
    std::span<const std::string_view> choices;
    const KeyTable& (*table)() = nullptr;

    /// The number of items, or an enum's position.
    std::size_t (*count)(const void* value) = nullptr;
    void (*set_count)(void* value, std::size_t count) = nullptr;
    void* (*item_at)(void* value, std::size_t index) = nullptr;
    std::string* (*name_at)(void* value, std::size_t index) = nullptr;

    /// Looks through an optional.
    [[nodiscard]] const Shape& given() const { return kind == ValueKind::optional ? *item : *this; }
    /// Coordinates are the one list of numbers.
    [[nodiscard]] bool is_point() const {
        return given().kind == ValueKind::list && given().item->kind == ValueKind::number;
    }
};

/// For a Document, and each struct in one that has keys.
template <class Record>
[[nodiscard]] const Shape& shape_of();

/// Refers to a value of any type in the model.
template <bool Writable>
class BasicRef {
    template <class T>
    using Held = std::conditional_t<Writable, T, const T>;

public:
    BasicRef(const Shape& shape, Held<void>* value) : shape_(&shape), value_(const_cast<void*>(value)) {}

    [[nodiscard]] const Shape& shape() const { return *shape_; }
    [[nodiscard]] ValueKind kind() const { return shape_->kind; }
    /// `T` must be the value's type.
    template <class T>
    [[nodiscard]] Held<T>& get() const {
        return *static_cast<T*>(value_);
    }
    /// Null unless it is such a record.
    template <class Record>
    [[nodiscard]] Held<Record>* as() const {
        return shape_ == &shape_of<Record>() ? &get<Record>() : nullptr;
    }
    /// Calls `use` with the value as its own type. It must be of a kind before `choice`.
    template <class Use>
    decltype(auto) visit(Use use) const {
        switch (kind()) {
            case ValueKind::flag: return use(get<bool>());
            case ValueKind::int32: return use(get<int>());
            case ValueKind::int64: return use(get<std::int64_t>());
            case ValueKind::number: return use(get<double>());
            case ValueKind::text: return use(get<std::string>());
            case ValueKind::quantity: return use(get<Quantity>());
            case ValueKind::literal: return use(get<Literal>());
            case ValueKind::component: return use(get<Component>());
            default: return use(get<Value>());
        }
    }

    /// Null unless it is a text, or a quantity or a literal that holds one.
    [[nodiscard]] Held<std::string>* text() const {
        if (kind() == ValueKind::quantity) return std::get_if<std::string>(&get<Quantity>());
        if (kind() == ValueKind::literal) return std::get_if<std::string>(&get<Literal>());
        return kind() == ValueKind::text ? &get<std::string>() : nullptr;
    }

    // For a record.
    [[nodiscard]] const KeyTable& table() const { return shape_->table(); }
    [[nodiscard]] BasicRef operator[](const Key& key) const {
        return {*key.shape, static_cast<std::byte*>(value_) + key.offset};
    }

    // For an optional, a list or a map.
    [[nodiscard]] bool holds_items() const { return shape_->item != nullptr; }
    [[nodiscard]] std::size_t size() const { return shape_->count(value_); }
    [[nodiscard]] BasicRef item(std::size_t index) const { return {*shape_->item, shape_->item_at(value_, index)}; }
    /// Of a map's item.
    [[nodiscard]] Held<std::string>& name(std::size_t index) const { return *shape_->name_at(value_, index); }
    void resize(std::size_t size) const
        requires Writable
    {
        shape_->set_count(value_, size);
    }

    // For an enum, by position among the shape's `choices`.
    [[nodiscard]] std::size_t choice() const { return shape_->count(value_); }
    void choose(std::size_t position) const
        requires Writable
    {
        shape_->set_count(value_, position);
    }

    /// False for an empty text, list, map or optional, which stand for a key that was left out.
    [[nodiscard]] bool is_given() const {
        return holds_items() ? size() > 0 : kind() != ValueKind::text || !get<std::string>().empty();
    }

private:
    const Shape* shape_;
    void* value_;
};

using Ref = BasicRef<true>;
using ConstRef = BasicRef<false>;

template <class Record>
[[nodiscard]] BasicRef<!std::is_const_v<Record>> ref_to(Record& record) {
    return {shape_of<std::remove_const_t<Record>>(), &record};
}

/// The way from a record to a value in it. It is only made into a Path if there is something to report.
struct Trail {
    /// The record's own.
    const Path& start;
    const Trail* outer = nullptr;
    /// The last step: `index` if there is one, else `key`.
    std::string_view key;
    std::optional<std::size_t> index;

    [[nodiscard]] Path path() const;
};

using ValueVisitor = std::function<void(const Key& key, ConstRef value, const Trail& trail)>;

/// Calls `visit` with each value of the keys that are `wanted`, and goes on into the records among them. The items of
/// a list or a map come one by one, but a point comes whole.
void for_each_value(ConstRef record, const Path& path, bool (*wanted)(const Key&), const ValueVisitor& visit);

/// Reports each number out of its key's range, and each point that is not two or three numbers, at any depth.
void check_ranges(ConstRef record, const Path& path, const std::function<void(Path, std::string)>& report);

}  // namespace ploy::model
