#pragma once

#include <string_view>
#include <vector>

#include "ploy/search/domain.hpp"

// A Domain has each member of a family as an item of its own, such as `take[log]`.
namespace ploy {

/// The action of that name, or every member of the family of that name, in order. Empty if there is neither.
[[nodiscard]] std::vector<ActionId> actions_named(const Domain& domain, std::string_view name);
[[nodiscard]] std::vector<GoalId> goals_named(const Domain& domain, std::string_view name);

/// `crate.take` for `crate.take[log]`. Empty for an action that is of no family.
[[nodiscard]] std::string_view family_of(const Domain& domain, ActionId action);

}  // namespace ploy
