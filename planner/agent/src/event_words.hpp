#pragma once

#include <span>
#include <string>

#include "ploy/agent/event.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// As `describe`, without what only the live agent can add: the things that keep it from a goal.
[[nodiscard]] std::string event_in_words(const Domain& domain, const Event& event, std::span<const ActionId> steps,
                                         std::string_view refusal);
/// What a `rebuilt` event changed, such as "fits `laser` to its `left_arm`".
[[nodiscard]] std::string rebuild_in_words(const Domain& before, const Domain& after);

}  // namespace ploy::detail
