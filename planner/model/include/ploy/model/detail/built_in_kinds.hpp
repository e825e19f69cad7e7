#pragma once

#include <optional>
#include <span>
#include <string_view>
#include <vector>

#include "ploy/model/registry.hpp"

/// The names of the built-in targets and senses, for telling a slip from a game's own name where there is no registry.
/// `ploy::body` describes them in full, but a game need not link it; a test holds the two together.
namespace ploy::model {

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

}  // namespace ploy::model
