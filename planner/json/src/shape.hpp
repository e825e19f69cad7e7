#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "ploy/model/registry.hpp"

namespace ploy::json::detail {

struct Key {
    std::string_view name;
    /// It must be in the file, and is written even when empty.
    bool required = false;
    /// For a component, what it is.
    Role role = Role::object;
    /// For a list of objects, the most that it may hold.
    std::size_t most = SIZE_MAX;
};

/// What JSON a type of the model is read from. The schema is made of these.
struct Shape {
    enum class Kind {
        anything,
        flag,
        whole,
        number,
        text,
        quantity,
        literal,
        choice,
        component,
        list,
        map,
        table,
        version
    };
    struct Row {
        Key key;
        Shape (*shape)();
    };

    Kind kind = Kind::anything;
    /// The greatest size of a whole number.
    double largest = 0;
    /// Of a list or a map.
    Shape (*item)() = nullptr;
    std::span<const std::string_view> choices;
    /// Of a table.
    std::string_view noun;
    std::vector<Row> rows;
};

}  // namespace ploy::json::detail
