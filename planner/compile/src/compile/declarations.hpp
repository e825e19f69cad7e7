#pragma once

#include <optional>

#include "compile/reporter.hpp"
#include "ploy/model/document.hpp"

namespace ploy::detail {

/// Checks all that does not depend on which agent reads it: names, ranges, and lists that refer to neighbours.
void check_declarations(const model::Document& document, Reporter& reporter);
void check_agent_declaration(const model::Agent& agent, const Path& path, Reporter& reporter);

enum class NameRule { identifier, any_text };

/// Reports names that are empty, repeated or against the rule. `what` is a noun such as "fact".
void check_names(std::span<const std::string_view> names, const Path& list, std::string_view key, std::string_view what,
                 NameRule rule, Reporter& reporter);

template <class Items>
void check_item_names(const Items& items, const Path& list, std::string_view what, NameRule rule, Reporter& reporter) {
    check_names(names_of(items), list, "name", what, rule, reporter);
}

enum class Lowest { zero, above_zero };

void check_amount(std::optional<double> amount, const Path& item, std::string_view key, Lowest lowest,
                  Reporter& reporter);

void check_coordinates(const std::optional<model::Coordinates>& point, const Path& path, Reporter& reporter);

}  // namespace ploy::detail
