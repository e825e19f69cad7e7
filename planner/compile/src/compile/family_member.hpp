#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "ploy/model/behaviour.hpp"
#include "ploy/model/syntax.hpp"

namespace ploy::detail {

/// An enum or a list whose declaration was wrong has one nameless value. Its uses are then no further mistake.
[[nodiscard]] inline bool lacks_values(std::span<const std::string> values) {
    return !values.empty() && values.front().empty();
}

/// Which member of a family is being compiled, if any. In its text, the list's name stands for its value.
struct FamilyMember {
    const model::ValueList* list = nullptr;
    std::string_view value;

    [[nodiscard]] bool valid() const { return list != nullptr; }
    [[nodiscard]] bool stands_for_value(std::string_view word) const { return list && word == list->name; }
    /// The member's own name, given that of its family. Outside a family, the name as it is.
    [[nodiscard]] std::string name_in(std::string_view family) const;
    /// `log` for `item`, and `held[log]` for `held[item]`.
    [[nodiscard]] std::string bind(std::string_view name) const;
    /// The same for every expression and name among the parameters.
    [[nodiscard]] model::Component bind(model::Component component) const;
    [[nodiscard]] std::optional<model::Component> bind(const std::optional<model::Component>& component) const;
    /// The truth of a comparison such as `item != log`, if the first three nodes are one.
    [[nodiscard]] std::optional<bool> decide(std::string_view text, std::span<const syntax::Node> nodes) const;
};

using NameSpelling = std::function<std::string(std::string_view)>;

/// The `whole` of the text, with its names spelt anew, and `true` or `false` for each comparison that the member
/// decides.
[[nodiscard]] std::string respelt(std::string_view text, TextSpan whole, std::span<const syntax::Node> nodes,
                                  const FamilyMember& member, const NameSpelling& spell);

}  // namespace ploy::detail
