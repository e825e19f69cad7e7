#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ploy/model/registry.hpp"

/// The built-in names that are part of the file format, and so mean something even with no registry.
/// `ploy::body` describes the targets and senses in full, but a game need not link it; a test holds the two together.
namespace ploy::model {

/// The controller that an agent has by default.
inline constexpr std::string_view planner_controller = "planner";

/// The coordinates of a `point` target. Empty for any other.
[[nodiscard]] std::span<const Value> fixed_position(const Component& target);
/// The tag of a `nearest` target that any thing with the tag will do for, so that a plan can choose among them. Empty
/// for any other target.
[[nodiscard]] std::string_view open_tag(const Component& target);

/// Whether built-in senses and strategies take a target under this key.
[[nodiscard]] bool holds_target(std::string_view parameter);

struct BuiltInKind {
    Role role = Role::target;
    std::string_view kind;
    std::vector<std::string_view> required;
    std::vector<std::string_view> optional;
};

[[nodiscard]] std::span<const BuiltInKind> built_in_kinds();

struct Misspelling {
    /// The parameter that is misspelt, or nothing if the kind is.
    std::optional<std::string_view> parameter;
    std::string_view meant;
};

/// The one slip that keeps the component from being a built-in one, if there is such a slip.
[[nodiscard]] std::optional<Misspelling> find_misspelling(const Component& component, Role role);

/// Whether a component's parameters may read `self`.
[[nodiscard]] bool mentions_self(const Value& parameters);

}  // namespace ploy::model
