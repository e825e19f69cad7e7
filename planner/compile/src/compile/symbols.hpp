#pragma once

#include <optional>
#include <span>
#include <string>

#include "domain/domain_data.hpp"

namespace ploy::detail {

/// What a name in an expression stands for.
struct Symbol {
    model::FactType type = model::FactType::boolean;
    /// Not valid for something that this agent lacks but the file knows, which reads as `absent_value`.
    FactId fact;
    double absent_value = 0;
    bool read_only = false;
    /// An enum's values here, and those that it has in other builds.
    std::span<const std::string> values;
    std::span<const std::string> other_values;
};

/// An enum whose declaration was wrong has one nameless value. Its uses are then no further mistake.
[[nodiscard]] inline bool lacks_values(std::span<const std::string> values) {
    return !values.empty() && values.front().empty();
}

[[nodiscard]] bool mentions_self(std::string_view name);
/// Replaces a leading `self` with the slot's name.
[[nodiscard]] std::string qualify(const DomainData& domain, std::string_view name, SlotId self);
[[nodiscard]] std::optional<Symbol> find_symbol(const DomainData& domain, std::string_view name, SlotId self);
/// Every name, as it would be written where `self` is that slot.
[[nodiscard]] std::vector<std::string> symbol_names(const DomainData& domain, SlotId self);

}  // namespace ploy::detail
