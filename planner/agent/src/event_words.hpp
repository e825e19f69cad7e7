#pragma once

#include <span>
#include <string>

#include "ploy/agent/trace.hpp"
#include "ploy/search/domain.hpp"

namespace ploy::detail {

/// The event's sentence, reason and cause. `describe` adds what only a live agent knows: what keeps it from a goal.
[[nodiscard]] std::string event_in_words(const Domain& domain, const Event& event, std::span<const ActionId> steps,
                                         std::string_view reason, std::span<const Thing> things = {},
                                         const ThingNames& names = {});

/// As `name_in`, with the event's thing in the place of its type.
[[nodiscard]] std::string full_name_in(const Domain& domain, const Event& event, EventField field,
                                       const Things* things);
/// Empty if the game has given the agent no handle, or that has no name.
[[nodiscard]] std::string holder_name(const Event& event, const ThingNames& names);
/// What a `rebuilt` event changed, such as "fits `laser` to its `left_arm`".
[[nodiscard]] std::string rebuild_in_words(const Domain& before, const Domain& after);

/// Of the event's `thing`. Empty if it has none that can be named.
[[nodiscard]] std::string subject_name(const Event& event, const ThingNames& names);

}  // namespace ploy::detail
