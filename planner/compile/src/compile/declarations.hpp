#pragma once

#include "compile/reporter.hpp"
#include "ploy/model/document.hpp"
#include "ploy/model/key_table.hpp"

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

/// Holds the numbers and points of a record, and of all that are in it, against the table of keys.
void check_ranges(model::ConstRef record, const Path& path, Reporter& reporter);

}  // namespace ploy::detail
