#pragma once

#include <span>
#include <string>

#include "ploy/agent/event.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// As `describe`, without what only the live agent can add: the things that keep it from a goal.
[[nodiscard]] std::string event_in_words(const Domain& domain, const Event& event, std::span<const ActionId> steps);

}  // namespace ploy::detail
