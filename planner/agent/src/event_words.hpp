#pragma once

#include <span>
#include <string>

#include "ploy/agent/event.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// The event's sentence, reason and cause. `describe` adds what only a live agent knows: what keeps it from a goal.
[[nodiscard]] std::string event_in_words(const Domain& domain, const Event& event, std::span<const ActionId> steps,
                                         std::string_view reason);
/// What a `rebuilt` event changed, such as "fits `laser` to its `left_arm`".
[[nodiscard]] std::string rebuild_in_words(const Domain& before, const Domain& after);

}  // namespace ploy::detail
