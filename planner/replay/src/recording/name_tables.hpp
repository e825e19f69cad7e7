#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ploy/core/detail/bytes.hpp"

// A recording stores enums as numbers, and starts with tables that give each number's name. Readers go by the names.
namespace ploy::detail::recording {

enum class Table : std::uint8_t { records, events, causes, event_fields, goal_statuses, place_statuses, controllers };
inline constexpr std::size_t table_count = static_cast<std::size_t>(Table::controllers) + 1;

/// Splits "a, b, c".
[[nodiscard]] std::vector<std::string_view> split_names(std::string_view list);

/// The body of a `names` entry, in which each number is this library's own enum value.
void write_name_tables(Output& out);

/// Turns one recording's numbers into this library's enum values.
class NameTables {
public:
    /// From the body of a `names` entry.
    void read(Input& in);
    void set(Table table, std::span<const std::string_view> names);

    [[nodiscard]] std::size_t size(Table table) const { return values_[static_cast<std::size_t>(table)].size(); }
    /// Empty for a name that this library does not know. Fails the input for a number that is not in the table.
    template <class Enum>
    [[nodiscard]] std::optional<Enum> value(Table table, std::uint64_t number, Input& in) const {
        if (number >= size(table)) in.fail("it holds a number that its tables do not name");
        if (!in.ok()) return std::nullopt;
        const auto known = values_[static_cast<std::size_t>(table)][static_cast<std::size_t>(number)];
        return known ? std::optional(static_cast<Enum>(*known)) : std::nullopt;
    }
    template <class Enum>
    [[nodiscard]] std::optional<Enum> read(Table table, Input& in) const {
        return value<Enum>(table, in.count(), in);
    }

private:
    std::array<std::vector<std::optional<std::uint8_t>>, table_count> values_;
};

}  // namespace ploy::detail::recording
