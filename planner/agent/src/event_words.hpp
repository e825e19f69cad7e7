#pragma once

#include <span>
#include <string>

#include "ploy/agent/agent.hpp"
#include "ploy/agent/event.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// The event's sentence, reason and cause. `describe` adds what only a live agent knows: what keeps it from a goal.
[[nodiscard]] std::string event_in_words(const Domain& domain, const Event& event, std::span<const ActionId> steps,
                                         std::string_view reason);
/// What a `rebuilt` event changed, such as "fits `laser` to its `left_arm`".
[[nodiscard]] std::string rebuild_in_words(const Domain& before, const Domain& after);

/// For an event about a goal that has no plan, what now keeps the agent from it, such as "; `walk` is switched off".
[[nodiscard]] std::string hindrances_in_words(const Agent& agent, const Event& event);

}  // namespace ploy::detail
