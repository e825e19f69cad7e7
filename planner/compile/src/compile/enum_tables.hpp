#pragma once

#include <map>
#include <memory>
#include <optional>
#include <unordered_map>

#include "compile/symbols.hpp"
#include "domain/program.hpp"

namespace ploy::detail {

/// Finds enums' values by name, without going through a long list each time. It knows a list by its address, so the
/// Domain's facts must all have been declared.
class EnumTables {
public:
    /// A value's position, -1 for one that the enum has only in other builds, or nothing.
    [[nodiscard]] std::optional<double> position(const Symbol& symbol, std::string_view value);
    /// For each value of `from`, the position of its namesake in `to`, or -1.
    [[nodiscard]] std::shared_ptr<const Lookup> translation(const Symbol& from, const Symbol& to);

private:
    using Values = std::span<const std::string>;
    using ListId = std::pair<const std::string*, std::size_t>;

    [[nodiscard]] static ListId id_of(Values values) { return {values.data(), values.size()}; }
    [[nodiscard]] std::optional<std::size_t> find(Values values, std::string_view value);

    std::map<ListId, std::unordered_map<std::string_view, std::size_t>> indices_;
    std::map<std::pair<ListId, ListId>, std::shared_ptr<const Lookup>> translations_;
};

}  // namespace ploy::detail
